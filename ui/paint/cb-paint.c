/* Paints boxes in order: each one's ground, then its icon and text. */
#include "ui/paint/cb-paint.h"

#include <math.h>

#include "ui/paint/cb-shape.h"
#include "ui/paint/cb-sticker.h"

/* Below these scales, blocks are plain rectangles with no text; and then values are left out. */
#define SKETCH_SCALE 0.36
#define OUTLINE_SCALE 0.16
#define MAX_STICKER_HEIGHT 64
/* No corner or edge of a card reaches further in than this. */
#define CARD_RIM 13

static const CbInk *box_ink(const CbBox *box, CbPaintStyle style) {
  return cb_theme_ink(style.theme, box->hue, box->shade, style.muted || box->muted);
}

static gboolean has_ground(const CbBox *box) {
  return box->outline != CB_OUTLINE_NONE || box->kind == CB_BOX_LINE || box->kind == CB_BOX_CARD;
}

/* The box of a block that wraps others is mostly theirs. */
static gboolean line_reaches(const CbLayout *layout, const CbBox *line, CbRect area) {
  CB_BOX_FOR_EACH (part, layout, line)
    if (part->kind == CB_BOX_ARM && cb_rect_meets(part->rect, area))
      return TRUE;
  return area.x < line->rect.x + CB_SPINE_WIDTH;
}

static void paint_ground(const CbLayout *layout, const CbBox *box, cairo_t *cr,
                         CbPaintStyle style) {
  static const double dashes[] = {4, 3};
  const CbInk *ink = box_ink(box, style);
  gboolean is_disabled = box->kind == CB_BOX_LINE && (box->block->flags & CB_BLOCK_DISABLED);
  gboolean has_edge =
      !box->sunken || box->kind == CB_BOX_HOLE || (style.theme & CB_THEME_HIGH_CONTRAST);
  cb_shape_trace(cr, layout, box);
  cb_color_use(cr, box->sunken ? ink->inset : ink->fill, 1);
  if (!has_edge) {
    cairo_fill(cr);
    return;
  }
  cairo_fill_preserve(cr);
  cairo_set_line_width(cr, 1);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
  cb_color_use(cr, is_disabled ? ink->text : ink->edge, 1);
  cairo_set_dash(cr, dashes, is_disabled ? G_N_ELEMENTS(dashes) : 0, 0);
  cairo_stroke(cr);
}

static void paint_menu_arrow(const CbBox *box, cairo_t *cr) {
  cairo_move_to(cr, cb_rect_right(box->rect) - 12, box->rect.y + box->rect.height / 2.0 - 1.5);
  cairo_rel_line_to(cr, 7, 0);
  cairo_rel_line_to(cr, -3.5, 4);
  cairo_fill(cr);
}

static void paint_content(const CbBox *box, cairo_t *cr, const CbInk *ink) {
  int left = box->rect.x + box->inset, middle = box->rect.y + box->rect.height / 2;
  int top = middle - CB_ICON_SIZE / 2;
  cb_color_use(cr, box->kind == CB_BOX_HOLE ? cb_color_mix(ink->inset, ink->text, 0.45) : ink->text,
               1);
  if (box->icon != CB_ICON_NONE) {
    cb_icon_draw(cr, box->icon, left, top);
    left += CB_ICON_SIZE + 3;
  }
  if (box->text != NULL) {
    top = middle - box->text->height / 2;
    cb_text_draw(box->text, cr, left, top);
  }
  if (box->has_menu)
    paint_menu_arrow(box, cr);
}

static void sketch_box(const CbBox *box, cairo_t *cr, CbRect area, CbPaintStyle style) {
  CbRect rect = box->rect;
  if (box->kind == CB_BOX_LINE)
    rect.width = CB_SPINE_WIDTH;
  else if (box->kind == CB_BOX_ARM)
    rect.height -= 3;
  else if (!has_ground(box))
    return;
  if (!cb_rect_meets(rect, area))
    return;
  rect = cb_rect_overlap(rect, area);
  const CbInk *ink = box_ink(box, style);
  cb_color_use(cr, box->sunken ? ink->inset : ink->fill, 1);
  cairo_rectangle(cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill(cr);
}

static void sketch(const CbLayout *layout, cairo_t *cr, CbRect area, CbPaintStyle style) {
  cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
  for (const CbBox *box = cb_layout_seek(layout, 0, area); box != NULL;) {
    sketch_box(box, cr, area, style);
    gboolean is_last = box->kind == CB_BOX_ARM && style.scale < OUTLINE_SCALE;
    box = cb_layout_seek(layout, is_last ? box->end : box - layout->boxes + 1, area);
  }
}

static guint64 pack(int high, int low) { return (guint64)(guint32)high << 32 | (guint32)low; }

/* All that decides how a box looks, but for its place and its size. */
static guint64 hash_look(guint64 hash, const CbBox *box) {
  guint shape = box->kind == CB_BOX_LINE ? box->block->genus->is_terminator |
                                               (box->block->flags & CB_BLOCK_DISABLED) << 1
                                         : box->outline;
  hash = cb_hash_add(hash, (guintptr)box->text);
  return cb_hash_add(hash, pack(box->kind << 24 | shape << 16 | box->icon << 8 | box->inset,
                                box->hue << 16 | box->shade << 8 | box->muted << 2 |
                                    box->sunken << 1 | box->has_menu));
}

static void paint_box(const CbLayout *layout, const CbBox *box, cairo_t *cr, CbPaintStyle style) {
  if (has_ground(box))
    paint_ground(layout, box, cr, style);
  if (box->text != NULL || box->icon != CB_ICON_NONE)
    paint_content(box, cr, box_ink(box, style));
}

static void paste_box(const CbLayout *layout, const CbBox *box, cairo_t *cr, CbPaintStyle style) {
  guint64 key = hash_look(
      cb_hash_add(pack(style.theme, style.muted), pack(box->rect.width, box->rect.height)), box);
  CbRect rect = cb_rect_grow(box->rect, 1);
  rect.height += box->kind == CB_BOX_LINE ? CB_SHAPE_OVERHANG : 0;
  for (cairo_t *painter; (painter = cb_sticker_paste(cr, key, rect)) != NULL;
       cairo_destroy(painter))
    paint_box(layout, box, painter, style);
}

static gboolean is_plain_shape(const CbBox *box) {
  gboolean is_one_row =
      box->kind == CB_BOX_LINE && box[1].end == box->end && box->block->genus->kind != CB_GENUS_HAT;
  return box->rect.height <= MAX_STICKER_HEIGHT &&
         (is_one_row || box->outline != CB_OUTLINE_NONE || box->text != NULL);
}

static void paint_in_full(const CbLayout *layout, cairo_t *cr, CbRect area, CbPaintStyle style) {
  gboolean has_stickers = cb_stickers_suit(cr);
  CB_LAYOUT_FOR_EACH (box, layout, area) {
    if (box->kind == CB_BOX_CARD && cb_rect_covers(cb_rect_grow(box->rect, -CARD_RIM), area))
      sketch_box(box, cr, area, style);
    else if (has_stickers && is_plain_shape(box))
      paste_box(layout, box, cr, style);
    else if (box->kind != CB_BOX_LINE || line_reaches(layout, box, area))
      paint_box(layout, box, cr, style);
  }
}

void cb_layout_paint(const CbLayout *layout, cairo_t *cr, CbRect area, CbPaintStyle style) {
  area = cb_rect_grow(area, CB_SHAPE_OVERHANG);
  cairo_save(cr);
  if (style.scale < SKETCH_SCALE)
    sketch(layout, cr, area, style);
  else
    paint_in_full(layout, cr, area, style);
  cairo_restore(cr);
}

guint64 cb_layout_fingerprint(const CbLayout *layout, CbRect area) {
  /* A tall box looks the same here wherever its far end is. */
  CbRect near = cb_rect_grow(area, 4 * CB_SHAPE_OVERHANG);
  guint64 hash = 0;
  CB_LAYOUT_FOR_EACH (box, layout, cb_rect_grow(area, CB_SHAPE_OVERHANG)) {
    if (box->kind == CB_BOX_MOUTH || (box->kind == CB_BOX_LINE && !line_reaches(layout, box, near)))
      continue;
    CbRect rect = box->text != NULL ? box->rect : cb_rect_overlap(box->rect, near);
    hash = cb_hash_add(hash, pack(rect.x - area.x, rect.y - area.y));
    hash = hash_look(
        cb_hash_add(hash, pack(box->kind == CB_BOX_LINE ? 0 : rect.width, rect.height)), box);
  }
  return hash;
}

cairo_surface_t *cb_layout_render(const CbLayout *layout, CbPaintStyle style, int width,
                                  int height) {
  CbRect area = {0, 0, MIN(width, cb_layout_bounds(layout).width + 1),
                 MIN(height, cb_layout_bounds(layout).height + CB_SHAPE_OVERHANG)};
  cairo_surface_t *image = cairo_image_surface_create(
      CAIRO_FORMAT_ARGB32, ceil(area.width * style.scale), ceil(area.height * style.scale));
  cairo_surface_set_device_scale(image, style.scale, style.scale);
  cairo_t *cr = cairo_create(image);
  cb_layout_paint(layout, cr, area, style);
  cairo_destroy(cr);
  return image;
}
