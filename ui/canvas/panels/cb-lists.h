/* The two lists that the toolbar opens. Each is a popover. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/model/cb-board.h"

/* The program's kernels and functions; choosing one goes there. */
GtkWidget *cb_outline_new(CbBoard *board);
/* What was deleted; choosing it puts it back, at the cursor. */
GtkWidget *cb_trash_new(CbBoard *board);
