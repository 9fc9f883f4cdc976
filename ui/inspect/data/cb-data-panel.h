/* The arrays that the last run showed, side by side. */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_DATA_PANEL (cb_data_panel_get_type())
G_DECLARE_FINAL_TYPE(CbDataPanel, cb_data_panel, CB, DATA_PANEL, GtkBox)

GtkWidget *cb_data_panel_new(CbRunner *runner);
