/* Scores the places near the dragged block. Only boxes near it are looked at, so the cost does not
 * grow with the program. */
#include "ui/canvas/model/cb-snap.h"

#include <math.h>

#include "blocks/edit/cb-position.h"
#include "ui/paint/cb-shape.h"

#define SOCKET_REACH 22
#define GAP_REACH 44
#define GAP_WIDTH 180
/* An empty socket wins over a full one that is a little nearer, and a gap over a wrap. */
#define FULL_SOCKET_PENALTY 9
#define WRAP_PENALTY 7

typedef struct {
  const CbBlock *loose;
  CbRect head; /* the first row of what is dragged, on the canvas */
  CbRect pointer;
  CbSnap best;
  double best_score;
} Search;

static void consider(Search *search, CbSnap snap, double score) {
  if (score < search->best_score && cb_edit_can_drop(search->loose, snap.drop)) {
    search->best = snap;
    search->best_score = score;
  }
}

static double distance(CbRect rect, double x, double y) {
  return hypot(MAX(0, MAX(rect.x - x, x - cb_rect_right(rect))),
               MAX(0, MAX(rect.y - y, y - cb_rect_bottom(rect))));
}

/* People aim either with the block's left end or with the pointer. */
static void consider_socket(Search *search, CbSpot spot) {
  const CbBox *box = spot.box;
  CbRect rect = cb_spot_bounds(spot);
  gboolean is_empty = box->kind == CB_BOX_HOLE || box->kind == CB_BOX_ADD;
  CbRect left_end = {rect.x, rect.y + rect.height / 2, is_empty ? rect.width / 2 : 0, 0};
  double score = distance(left_end, search->head.x, search->head.y + search->head.height / 2.0);
  score += is_empty ? 0 : FULL_SOCKET_PENALTY;
  if (cb_rect_holds(cb_rect_grow(rect, is_empty ? 3 : 0), search->pointer.x, search->pointer.y))
    score = MIN(score, is_empty ? -1 : box->text != NULL ? FULL_SOCKET_PENALTY - 1 : score);
  if (score > SOCKET_REACH + FULL_SOCKET_PENALTY)
    return;
  CbDrop drop = {CB_DROP_REPLACE, cb_block_position(box->block)};
  if (box->kind == CB_BOX_ADD)
    drop = (CbDrop){CB_DROP_INSERT, {box->block, box->slot, box->block->slots[box->slot].count}};
  else if (!is_empty && cb_position_connector(drop.position)->category != NULL)
    drop.kind = CB_DROP_INSERT;
  if (cb_position_connector(drop.position)->kind != CB_CONNECTOR_STACK)
    consider(search, (CbSnap){drop, spot, rect}, score);
}

static void consider_gap(Search *search, CbSpot mouth, guint index, int y) {
  CbRect bounds = cb_spot_bounds(mouth), head = search->head;
  CbPosition position = {mouth.box->block, mouth.box->slot, index};
  CbRect gap = {bounds.x, y, GAP_WIDTH, 0};
  /* Blocks go on top of a loose stack by their lower edge. */
  int edge =
      index == 0 && cb_block_is(position.parent, CB_OP_LOOSE) ? cb_rect_bottom(head) : head.y;
  double across = head.x < gap.x ? gap.x - head.x : (head.x - gap.x) / 4.0;
  double score = hypot(across, edge - y) + 1;
  if (score < GAP_REACH)
    consider(search, (CbSnap){{CB_DROP_INSERT, position}, mouth, gap}, score);
  score = hypot(head.x + CB_SPINE_WIDTH - gap.x, cb_rect_bottom(head) - y) + WRAP_PENALTY;
  if (score < GAP_REACH && head.x < gap.x - CB_SPINE_WIDTH / 2)
    consider(search,
             (CbSnap){{CB_DROP_WRAP, position},
                      mouth,
                      {gap.x, y, gap.width, cb_rect_bottom(bounds) - y}},
             score);
}

static void consider_mouth(Search *search, CbSpot mouth) {
  int top = mouth.stack->top->y, y = top + mouth.box->rect.y;
  guint index = 0;
  CB_BOX_FOR_EACH (line, mouth.stack->layout, mouth.box) {
    if (y > cb_rect_bottom(search->head) + GAP_REACH)
      return;
    if (y > search->head.y - GAP_REACH)
      consider_gap(search, mouth, index, y);
    y = top + cb_rect_bottom(line->rect);
    index++;
  }
  consider_gap(search, mouth, index, y);
}

CbSnap cb_snap_find(const CbScene *scene, const CbStack *dragged, CbRect corner, CbRect pointer) {
  if (!cb_block_is(dragged->top, CB_OP_LOOSE) || dragged->layout->count < 2)
    return (CbSnap){0};
  const CbBox *first = &dragged->layout->boxes[1];
  Search search = {dragged->top,
                   cb_rect_move(first[first->kind == CB_BOX_LINE].rect, corner.x, corner.y),
                   pointer, .best_score = INFINITY};
  CbRect reach = cb_rect_grow(
      (CbRect){search.head.x - 3 * GAP_REACH, search.head.y, 3 * GAP_REACH, search.head.height},
      GAP_REACH);
  reach = cb_rect_join(reach, cb_rect_grow(pointer, 4));
  for (guint i = 0; i < scene->stacks->len; i++) {
    const CbStack *stack = scene->stacks->pdata[i];
    CbRect local;
    if (!cb_scene_reaches(scene, stack, reach, &local))
      continue;
    CB_LAYOUT_FOR_EACH (box, stack->layout, local) {
      if (box->kind == CB_BOX_MOUTH)
        consider_mouth(&search, (CbSpot){stack, box});
      else if (box->kind == CB_BOX_HOLE || box->kind == CB_BOX_VALUE || box->kind == CB_BOX_ADD)
        consider_socket(&search, (CbSpot){stack, box});
    }
  }
  return search.best;
}

void cb_snap_apply(const CbSnap *snap, CbDocument *document, const CbStack *dragged) {
  CbBlock *parent = snap->drop.position.parent;
  /* What goes on top of a loose stack leaves the rest where it was. */
  if (cb_block_is(parent, CB_OP_LOOSE) && snap->drop.position.index == 0 &&
      snap->drop.kind == CB_DROP_INSERT)
    cb_document_place(document, parent, parent->x,
                      parent->y - cb_layout_bounds(dragged->layout).height);
  cb_edit_drop(document, dragged->top, snap->drop);
}

static void trace_snap(const CbSnap *snap, cairo_t *cr) {
  CbRect mark = snap->mark;
  if (snap->spot.box->kind != CB_BOX_MOUTH) {
    cairo_translate(cr, snap->spot.stack->top->x, snap->spot.stack->top->y);
    cb_shape_trace(cr, snap->spot.stack->layout, snap->spot.box);
    return;
  }
  cb_shape_seam(cr, mark.x, mark.y, mark.width);
  if (snap->drop.kind == CB_DROP_WRAP) {
    cairo_move_to(cr, mark.x, mark.y);
    cairo_line_to(cr, mark.x - CB_SPINE_WIDTH / 2.0, mark.y);
    cairo_rel_line_to(cr, 0, mark.height);
    cairo_rel_line_to(cr, GAP_WIDTH / 3.0, 0);
  } else {
    cairo_move_to(cr, mark.x - 12, mark.y - 6);
    cairo_rel_line_to(cr, 7, 6);
    cairo_rel_line_to(cr, -7, 6);
  }
}

void cb_snap_paint(const CbSnap *snap, cairo_t *cr, CbTheme theme) {
  const CbCanvasColors *colors = cb_theme_canvas(theme);
  cairo_save(cr);
  trace_snap(snap, cr);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_width(cr, 8);
  cb_color_use(cr, colors->ground, 0.95);
  cairo_stroke_preserve(cr);
  cairo_set_line_width(cr, 4);
  cb_color_use(cr, colors->selection, 1);
  cairo_stroke(cr);
  cairo_restore(cr);
}
