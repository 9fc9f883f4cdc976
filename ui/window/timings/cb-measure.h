/* The figures by which runs are compared: times on a device, and counts in the simulator. */
#pragma once

#include "runtime/engine/cb-report.h"

typedef struct {
  const char *label;                    /* pass it through gettext */
  double (*ms)(const CbReport *report); /* for a time */
  guint64 counts;                       /* for a count: a bit for each CbCount to add up */
} CbMeasure;

/* Of CbMeasure: those that at least one of `reports` has. The caller frees the array. */
GPtrArray *cb_measures_for(const GPtrArray *reports);
/* NAN where the run did not measure it. */
double cb_measure_report(const CbMeasure *measure, const CbReport *report);
double cb_measure_kernel(const CbMeasure *measure, const CbKernelReport *kernel);
/* The largest over `reports`, or 0. */
double cb_measure_most(const CbMeasure *measure, const GPtrArray *reports);
char *cb_measure_format(const CbMeasure *measure, double value);

/* "12.3 µs", "1.20 s". NAN gives a dash. */
char *cb_format_ms(double ms);
