/* Instant GPU runs: NVRTC builds the kernels in a worker while the C compiler builds the rest. */
#pragma once

#include "runtime/engine/cb-engine.h"

/* A CbEngine's run. */
gboolean cb_instant_run(CbRun *run, GError **error);

/* For cb_run_keep_ready() and cb_run_release(). */
void cb_instant_keep_ready(const CbRunOptions *options);
void cb_instant_release(void);
