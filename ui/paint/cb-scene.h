/* A document's stacks, each with a layout that is kept until that stack changes. */
#pragma once

#include "blocks/edit/cb-document.h"
#include "ui/paint/cb-paint.h"

typedef struct {
  CbBlock *top;
  CbLayout *layout;
  guint stamp;
  gboolean is_new; /* it was laid out since room was last made */
  guint seen;
} CbStack;

typedef struct {
  CbDocument *document;
  GPtrArray *stacks; /* of CbStack, in the program's order */
  CbBlockId lifted;  /* the stack that is being dragged, and is no part of the picture; or 0 */
  CbLayoutOptions options;
  GHashTable *by_id;
  guint n_updates;
} CbScene;

/* A box of a stack. Both are NULL for nothing. */
typedef struct {
  const CbStack *stack;
  const CbBox *box;
} CbSpot;

/* A program that was never laid out is arranged, which is no edit. */
CbScene *cb_scene_new(CbDocument *document);
void cb_scene_free(CbScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbScene, cb_scene_free)
/* Catches up with the document. It must, before anything else is asked. */
void cb_scene_update(CbScene *scene);
/* Makes an optional socket show although it is empty. */
void cb_scene_reveal(CbScene *scene, const CbBlock *hole);

static inline CbRect cb_stack_bounds(const CbStack *stack) {
  return cb_rect_move(cb_layout_bounds(stack->layout), stack->top->x, stack->top->y);
}

static inline CbRect cb_spot_bounds(CbSpot spot) {
  return cb_rect_move(spot.box->rect, spot.stack->top->x, spot.stack->top->y);
}

/* The same, but of a line only its first arm. */
static inline CbRect cb_spot_head(CbSpot spot) {
  spot.box += spot.box->kind == CB_BOX_LINE;
  return cb_spot_bounds(spot);
}

/* Whether the stack is in the picture and reaches `area`, which it then gives in its own terms. */
gboolean cb_scene_reaches(const CbScene *scene, const CbStack *stack, CbRect area, CbRect *local);
CbRect cb_scene_bounds(const CbScene *scene);
CbStack *cb_scene_stack_of(const CbScene *scene, const CbBlock *block);
CbSpot cb_scene_pick(const CbScene *scene, int x, int y);
/* As cb_layout_locate(). What is hidden gives the block that hides it. */
CbSpot cb_scene_find(const CbScene *scene, const CbBlock *block, int slot);

void cb_scene_paint(const CbScene *scene, cairo_t *cr, CbRect area, CbTheme theme, double scale);
guint64 cb_scene_fingerprint(const CbScene *scene, CbRect area);
