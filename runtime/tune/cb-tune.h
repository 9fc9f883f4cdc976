/* Searches the values of parallel loops' optimisation blocks on a real device. */
#pragma once

#include "runtime/engine/cb-run.h"

typedef struct {
  CbBlock *program;     /* with the best blocks clipped on; its other blocks keep their ids */
  double before, after; /* ms in the loops' kernels */
  char *summary;        /* what was chosen, in a sentence for each loop */
} CbTuning;

/* Whether `program` has a live parallel loop. */
gboolean cb_can_tune(const CbBlock *program);
/* Blocks like cb_run(), and leaves `program` alone. A cancelled search gives G_IO_ERROR_CANCELLED.
 * `compile` and `listener` may be NULL. */
CbTuning *cb_tune(const CbBlock *program, const CbCompileOptions *compile,
                  const CbRunOptions *options, const CbRunListener *listener,
                  GCancellable *cancellable, GError **error);
void cb_tuning_free(CbTuning *tuning);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbTuning, cb_tuning_free)
