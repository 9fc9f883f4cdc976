/* The canvas as cached square images. A tile is painted again only when its picture would differ.
 */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/model/cb-board.h"

typedef struct CbTiles CbTiles;

CbTiles *cb_tiles_new(CbBoard *board);
void cb_tiles_free(CbTiles *self);
/* Something may have changed. */
void cb_tiles_doubt(CbTiles *self);
/* Draws `view`, which is in zoomed pixels. Returns FALSE if it left rough tiles for a later frame.
 */
gboolean cb_tiles_snapshot(CbTiles *self, GtkSnapshot *snapshot, CbRect view, double zoom,
                           int density);

/* A node that shows `image` from `x`, `y`. */
GskRenderNode *cb_image_node_new(cairo_surface_t *image, int x, int y);
