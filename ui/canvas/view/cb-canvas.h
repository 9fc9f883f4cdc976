/* The view of the stacks: it scrolls, zooms and draws. Signal: "view-changed". */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/model/cb-board.h"

#define CB_TYPE_CANVAS (cb_canvas_get_type())
G_DECLARE_FINAL_TYPE(CbCanvas, cb_canvas, CB, CANVAS, GtkWidget)

#define CB_ZOOM_STEP 1.2

CbCanvas *cb_canvas_new(CbBoard *board);
CbBoard *cb_canvas_get_board(CbCanvas *self);

/* From the widget's coordinates to the canvas's, and back. A point is a rectangle with no size. */
CbRect cb_canvas_from_widget(CbCanvas *self, double x, double y);
CbRect cb_canvas_to_widget(CbCanvas *self, CbRect rect);
/* What is in view, on the canvas. */
CbRect cb_canvas_get_view(CbCanvas *self);
/* The row or the value that the cursor is on; with no cursor, where new blocks would go. */
CbRect cb_canvas_get_cursor_bounds(CbCanvas *self);

void cb_canvas_scroll_by(CbCanvas *self, double dx, double dy);
void cb_canvas_center_on(CbCanvas *self, int x, int y);
void cb_canvas_reveal(CbCanvas *self, CbRect rect);
void cb_canvas_reveal_block(CbCanvas *self, const CbBlock *block);

double cb_canvas_get_zoom(CbCanvas *self);
/* What is at `x`, `y` of the widget stays there. */
void cb_canvas_zoom_at(CbCanvas *self, double zoom, double x, double y);
void cb_canvas_zoom(CbCanvas *self, double zoom);
void cb_canvas_zoom_to_fit(CbCanvas *self);

/* Shows the rectangle that is being drawn around blocks; one with no width shows nothing. */
void cb_canvas_set_band(CbCanvas *self, CbRect band);
