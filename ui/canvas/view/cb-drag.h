/* A drag of blocks, and the layer over the whole editor that shows it. While it lasts, the blocks
 * are a loose stack inside an open change: nothing can be lost, and the drag is one step of undo.
 */
#pragma once

#include "ui/canvas/model/cb-catalog.h"
#include "ui/canvas/model/cb-snap.h"
#include "ui/canvas/view/cb-canvas.h"

#define CB_TYPE_DRAG (cb_drag_get_type())
G_DECLARE_FINAL_TYPE(CbDrag, cb_drag, CB, DRAG, GtkWidget)

CbDrag *cb_drag_new(CbCanvas *canvas);
/* Blocks that are dropped on this widget are deleted. */
void cb_drag_add_bin(CbDrag *self, GtkWidget *bin);

/* Each takes hold `grip` away from the top left corner of what is dragged. */
void cb_drag_start_blocks(CbDrag *self, const GPtrArray *blocks, CbRect grip);
void cb_drag_start_offer(CbDrag *self, const CbOffer *offer, CbRect grip);
/* Takes over a new block, whose names mean what they do at `home`. */
void cb_drag_start_new(CbDrag *self, CbBlock *block, CbPosition home, CbRect grip);

/* These do nothing when no drag is under way. `x` and `y` are in `widget`. */
void cb_drag_move(CbDrag *self, GtkWidget *widget, double x, double y);
void cb_drag_drop(CbDrag *self);
void cb_drag_cancel(CbDrag *self);

gboolean cb_drag_is_active(CbDrag *self);
const CbSnap *cb_drag_get_snap(CbDrag *self);
