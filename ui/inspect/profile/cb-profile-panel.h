/* What the simulator counted: the costliest blocks, and why. While it is open, the canvas shows the
 * cost of each block as heat. */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_PROFILE_PANEL (cb_profile_panel_get_type())
G_DECLARE_FINAL_TYPE(CbProfilePanel, cb_profile_panel, CB, PROFILE_PANEL, AdwBin)

GtkWidget *cb_profile_panel_new(CbRunner *runner);
