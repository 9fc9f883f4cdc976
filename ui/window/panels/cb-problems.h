/* The Problems panel: the checker's mistakes and the last run's faults. It marks them on the canvas
 * too. Signal: "changed", when the count has. */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_PROBLEMS (cb_problems_get_type())
G_DECLARE_FINAL_TYPE(CbProblems, cb_problems, CB, PROBLEMS, AdwBin)

GtkWidget *cb_problems_new(CbRunner *runner);
/* Those that are out of date do not count. */
guint cb_problems_count(CbProblems *self);
