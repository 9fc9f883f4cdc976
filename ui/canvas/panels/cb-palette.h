/* The drawers and their blocks. A block is dragged out, or put at the cursor with a click or Enter.
 */
#pragma once

#include <adwaita.h>

#include "ui/canvas/view/cb-drag.h"

#define CB_TYPE_PALETTE (cb_palette_get_type())
G_DECLARE_FINAL_TYPE(CbPalette, cb_palette, CB, PALETTE, AdwBin)

CbPalette *cb_palette_new(CbCanvas *canvas, CbDrag *drag);
void cb_palette_start_search(CbPalette *self);
/* The first block on show whose words begin with `title`, or NULL. */
GtkWidget *cb_palette_find(CbPalette *self, const char *title);
