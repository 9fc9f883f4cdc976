/* The Timings panel: the last run or sweep, earlier runs, and the experiments to try next. */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_TIMINGS (cb_timings_get_type())
G_DECLARE_FINAL_TYPE(CbTimings, cb_timings, CB, TIMINGS, AdwBin)

GtkWidget *cb_timings_new(CbRunner *runner);
