/* Runs a formula on an engine, and keeps all that the run says. */
#pragma once

#include "runtime/engine/cb-run.h"
#include "tests/support/cb-test.h"

#define AWKWARD "it's a \"資料\" $(touch x) `y`; *.csv"

typedef struct {
  GString *out, *err, *notes;
  GString *phases; /* the first letter of each: "cqbr" */
  GCancellable *cancellable;
  void (*on_output)(GCancellable *cancellable); /* or NULL */
  gboolean stop_in_queue;
  char *(*ask)(const char *prompt, gboolean secret, gpointer data);
  CbReport *report;
  GError *error;
} CbCapture;

/* The build cache is the test's own from then on. */
CbCapture *cb_capture_new(void);
void cb_capture_free(CbCapture *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbCapture, cb_capture_free)

void cb_capture_run(CbCapture *capture, const char *formula, CbRunOptions options);
/* A new capture of a run that must give a report. */
CbCapture *cb_captured(const char *formula, CbRunOptions options);
void cb_assert_fault(const CbReport *report, CbDiagnosticKind kind, guint line);
/* Runs a program that loads, saves and shows an array, under the name AWKWARD. */
void cb_assert_data_travels(CbRunOptions options, const char *phases);

/* How many processes work in `folder` or under it. */
guint cb_count_processes_in(const char *folder);
/* Waits a few seconds for a condition that another process brings about. */
#define CB_ASSERT_SOON(condition)                                                                  \
  do {                                                                                             \
    for (int tries = 0; tries < 1000 && !(condition); tries++)                                     \
      g_usleep(10000);                                                                             \
    ck_assert(condition);                                                                          \
  } while (0)
