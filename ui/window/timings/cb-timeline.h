/* Copies and kernels along a time axis, in a lane for each stream. */
#pragma once

#include <gtk/gtk.h>

#include "runtime/engine/cb-report.h"

#define CB_TYPE_TIMELINE (cb_timeline_get_type())
G_DECLARE_FINAL_TYPE(CbTimeline, cb_timeline, CB, TIMELINE, GtkDrawingArea)

/* NULL when nothing was timed. */
GtkWidget *cb_timeline_new(CbReport *report);
