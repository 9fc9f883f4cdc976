/* One line on the current or last job: its progress, its outcome, and the next step that it offers.
 */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_RUN_STATUS (cb_run_status_get_type())
G_DECLARE_FINAL_TYPE(CbRunStatus, cb_run_status, CB, RUN_STATUS, GtkBox)

GtkWidget *cb_run_status_new(CbRunner *runner);
