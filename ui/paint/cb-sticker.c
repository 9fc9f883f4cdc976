/* The cache starts afresh when it is full, which a screenful never makes it. */
#include "ui/paint/cb-sticker.h"

#include <math.h>

#define MAX_AREA (2 << 20)

gboolean cb_stickers_suit(cairo_t *cr) {
  cairo_matrix_t matrix;
  cairo_get_matrix(cr, &matrix);
  return cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_IMAGE &&
         matrix.xx == 1 && matrix.x0 == floor(matrix.x0) && matrix.y0 == floor(matrix.y0);
}

cairo_t *cb_sticker_paste(cairo_t *cr, guint64 key, CbRect rect) {
  static GHashTable *stickers;
  static gsize area;
  if (stickers == NULL)
    stickers = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
                                     (GDestroyNotify)cairo_surface_destroy);
  double density;
  cairo_surface_get_device_scale(cairo_get_target(cr), &density, &density);
  key += (guint64)(16 * density);
  cairo_surface_t *sticker = g_hash_table_lookup(stickers, &key);
  if (sticker != NULL) {
    cairo_set_source_surface(cr, sticker, rect.x, rect.y);
    cairo_paint(cr);
    return NULL;
  }
  if (area > MAX_AREA) {
    g_hash_table_remove_all(stickers);
    area = 0;
  }
  area += (gsize)rect.width * rect.height;
  sticker = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, ceil(rect.width * density),
                                       ceil(rect.height * density));
  cairo_surface_set_device_scale(sticker, density, density);
  g_hash_table_insert(stickers, g_memdup2(&key, sizeof key), sticker);
  cairo_t *painter = cairo_create(sticker);
  cairo_translate(painter, -rect.x, -rect.y);
  return painter;
}
