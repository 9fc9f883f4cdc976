/* The whole program in small, with a frame around what is in view. A click or a drag goes there.
 * It shows only while the program is much larger than the view. */
#pragma once

#include "ui/canvas/view/cb-canvas.h"

#define CB_TYPE_MINIMAP (cb_minimap_get_type())
G_DECLARE_FINAL_TYPE(CbMinimap, cb_minimap, CB, MINIMAP, GtkWidget)

GtkWidget *cb_minimap_new(CbCanvas *canvas);
