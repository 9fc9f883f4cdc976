/* The strip under the canvas: its tabs, the run's status, and the panel that is open.
 * Signal: "toggled", when it has been opened or closed. */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_PANELS (cb_panels_get_type())
G_DECLARE_FINAL_TYPE(CbPanels, cb_panels, CB, PANELS, GtkBox)

/* It starts closed, with "output", "problems" and "timings". `runner` must outlive it. */
GtkWidget *cb_panels_new(CbRunner *runner);
void cb_panels_add(CbPanels *self, GtkWidget *panel, const char *name, const char *title);
/* Opens the strip on that panel. */
void cb_panels_show(CbPanels *self, const char *name);
/* Moves the keyboard into the open panel. */
void cb_panels_focus(CbPanels *self);
gboolean cb_panels_is_open(CbPanels *self);
gboolean cb_panels_is_showing(CbPanels *self, const char *name);
void cb_panels_set_open(CbPanels *self, gboolean open);
