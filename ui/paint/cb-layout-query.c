/* Finding boxes. */
#include "ui/paint/cb-layout.h"

const CbBox *cb_layout_seek(const CbLayout *layout, guint from, CbRect area) {
  while (from < layout->count && !cb_rect_meets(layout->boxes[from].rect, area))
    from = layout->boxes[from].end;
  return from < layout->count ? &layout->boxes[from] : NULL;
}

static gboolean is_drawn_at(const CbBox *box, int x) {
  if (box->kind == CB_BOX_LINE)
    return x < box->rect.x + CB_SPINE_WIDTH;
  return box->kind != CB_BOX_MOUTH;
}

const CbBox *cb_layout_pick(const CbLayout *layout, int x, int y) {
  const CbBox *picked = NULL;
  CB_LAYOUT_FOR_EACH (box, layout, ((CbRect){x, y, 1, 1}))
    if (is_drawn_at(box, x))
      picked = box;
  return picked;
}

gboolean cb_box_stands_for(const CbBox *box, int slot) {
  if (slot >= 0)
    return box->slot == slot && box->kind != CB_BOX_MOUTH;
  return box->kind == CB_BOX_LINE || box->kind == CB_BOX_VALUE || box->kind == CB_BOX_CHAIN ||
         box->kind == CB_BOX_HOLE;
}

const CbBox *cb_layout_locate(const CbLayout *layout, const CbBlock *block, int slot) {
  for (const CbBox *box = layout->boxes; box < layout->boxes + layout->count; box++)
    if (box->block == block && cb_box_stands_for(box, slot))
      return box;
  return NULL;
}
