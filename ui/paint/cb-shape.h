/* The outlines of blocks, and the icons on them, as cairo paths. */
#pragma once

#include "ui/paint/cb-layout.h"

/* How far a block's tab and edge reach past its box. */
#define CB_SHAPE_OVERHANG 5

void cb_shape_rounded(cairo_t *cr, double x, double y, double width, double height, double radius);
/* The outline of any box, on the middle of its edge pixels. */
void cb_shape_trace(cairo_t *cr, const CbLayout *layout, const CbBox *box);
/* The joint between two statements, from left to right. */
void cb_shape_seam(cairo_t *cr, double x, double y, double width);
/* Draws with the current source, in a square of CB_ICON_SIZE. */
void cb_icon_draw(cairo_t *cr, CbIcon icon, double x, double y);
