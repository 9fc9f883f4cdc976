/* Runs one program at several values of one setting. */
#pragma once

#include "runtime/engine/cb-run.h"

typedef struct {
  char *setting;
  GPtrArray *values;  /* of text */
  GPtrArray *reports; /* of CbReport, one for each value; a cancelled sweep has fewer of both */
} CbSweep;

/* Reads "64, 100, 128", "100..500+100" (in steps) or "64..4096*2" (doubling). */
GStrv cb_sweep_parse_values(const char *text, GError **error);

/* Blocks like cb_run(), and checks `program` in place, so give it a copy. A value that fails keeps
 * its report, and the sweep goes on. `compile` and `listener` may be NULL. */
CbSweep *cb_sweep_run(CbBlock *program, const char *setting, const char *const *values,
                      const CbCompileOptions *compile, const CbRunOptions *options,
                      const CbRunListener *listener, GCancellable *cancellable, GError **error);
void cb_sweep_free(CbSweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSweep, cb_sweep_free)

/* A row for each value: its outcome, each kernel's time or counters, and the copies' time. */
char *cb_sweep_to_csv(const CbSweep *sweep);
