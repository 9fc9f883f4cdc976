/* Painting a layout. */
#pragma once

#include "ui/paint/cb-layout.h"

typedef struct {
  CbTheme theme;
  gboolean muted; /* as loose blocks are */
  double scale;   /* of the output; what would be too small to see is left out */
} CbPaintStyle;

/* Paints what reaches into `area`. Both are in the layout's coordinates. */
void cb_layout_paint(const CbLayout *layout, cairo_t *cr, CbRect area, CbPaintStyle style);
/* A number that changes whenever the painting of `area` would. */
guint64 cb_layout_fingerprint(const CbLayout *layout, CbRect area);
/* A new ARGB32 image of the layout's top left corner, at most that large before it is scaled. Its
 * device scale is the style's. */
cairo_surface_t *cb_layout_render(const CbLayout *layout, CbPaintStyle style, int width,
                                  int height);

static inline guint64 cb_hash_add(guint64 hash, guint64 value) {
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 29;
}
