/* An array drawn whole: as a picture, a heat map, a plot, or the places where it is wrong. */
#pragma once

#include <cairo.h>

#include "runtime/data/cb-array.h"

typedef struct {
  double low, high; /* of the finite values */
} CbRange;

/* How an array lies on a page: a third dimension that is no colour goes along the rows. */
typedef struct {
  gsize rows, columns;
} CbExtent;

CbRange cb_array_range(const CbArray *array);
/* Whether it has rows and columns of grey or colour samples in a picture's range. */
gboolean cb_array_is_picture(const CbArray *array, CbRange range);
CbExtent cb_array_extent(const CbArray *array, gboolean as_pixels);

/* Each is at most about a thousand pixels each way. */
cairo_surface_t *cb_draw_picture(const CbArray *array);
cairo_surface_t *cb_draw_heat_map(const CbArray *array, CbRange range);
/* One wrong element among millions still colours its pixel. */
cairo_surface_t *cb_draw_differences(const CbShown *shown, gsize *count, gsize *first);
