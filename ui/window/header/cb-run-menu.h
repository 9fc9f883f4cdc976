/* The button beside Run: settings, arguments and options for runs, with no edit to the program. */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_RUN_MENU (cb_run_menu_get_type())
G_DECLARE_FINAL_TYPE(CbRunMenu, cb_run_menu, CB, RUN_MENU, AdwBin)

GtkWidget *cb_run_menu_new(CbRunner *runner);
