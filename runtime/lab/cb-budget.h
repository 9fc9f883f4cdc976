/* Limits on how a test's kernels do their work, such as "no bank conflicts". */
#pragma once

#include "runtime/engine/cb-report.h"
#include "runtime/sim/cb-profile.h"

/* Beyond CbCount. */
enum { CB_AMOUNT_ONE = CB_N_COUNTS, CB_AMOUNT_RESULTS, CB_AMOUNT_LAUNCHES, CB_AMOUNT_COPIES };

/* One amount divided by another, over all of a run's launches. */
typedef struct {
  const char *name;
  const char *label; /* pass it through gettext */
  guint amount, per;
} CbGauge;

typedef struct {
  const CbGauge *gauge;
  double least, most; /* 0 and INFINITY where there is no limit */
} CbBudget;

const CbGauge *cb_gauges(guint *count);
/* NULL if there is none of that name. */
const CbGauge *cb_gauge_find(const char *name);
/* `n_results` counts the elements that the test expects. */
double cb_gauge_read(const CbGauge *gauge, const CbReport *report, gsize n_results);
/* The block that adds the most to it, or NULL. */
const CbBlockProfile *cb_gauge_find_costliest(const CbGauge *gauge, const CbReport *report);
