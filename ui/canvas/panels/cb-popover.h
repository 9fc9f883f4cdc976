/* Popovers that are made for one showing. A parent has one at a time, and has a layout manager. */
#pragma once

#include <gtk/gtk.h>

#include "ui/paint/cb-rect.h"

/* `rect` is in `parent`. When it closes, the focus goes back to where it was. */
void cb_popover_show(GtkWidget *popover, GtkWidget *parent, CbRect rect, GtkPositionType side);
/* For the parent's dispose. */
void cb_popover_dismiss(GtkWidget *parent);
