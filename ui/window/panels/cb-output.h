/* The Output panel: what the program prints, as it prints it, and the tool's notes. */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_OUTPUT (cb_output_get_type())
G_DECLARE_FINAL_TYPE(CbOutput, cb_output, CB, OUTPUT, AdwBin)

GtkWidget *cb_output_new(CbRunner *runner);
