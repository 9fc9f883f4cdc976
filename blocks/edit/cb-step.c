/* Making and unmaking a step, and the rules that every step must keep. */
#include "blocks/edit/cb-step.h"

#include <glib/gi18n.h>

#include "blocks/edit/cb-position.h"
#include "blocks/tree/cb-walk.h"

#define SWAP(a, b)                                                                                 \
  do {                                                                                             \
    __typeof__(a) swapped = (a);                                                                   \
    (a) = (b);                                                                                     \
    (b) = swapped;                                                                                 \
  } while (0)

static void move_blocks(CbPosition from, guint count, CbPosition to) {
  g_autofree CbBlock **blocks = g_new(CbBlock *, count);
  for (guint i = count; i-- > 0;)
    blocks[i] = cb_block_remove(from.parent, from.slot, from.index + i);
  cb_block_insert_all(to.parent, to.slot, to.index, blocks, count);
}

static void exchange_blocks(CbPosition a, CbPosition b) {
  CbBlock *first = cb_block_exchange(a.parent, a.slot, a.index, cb_block_new_hole());
  CbBlock *second = cb_block_exchange(b.parent, b.slot, b.index, first);
  cb_block_free(cb_block_exchange(a.parent, a.slot, a.index, second));
}

static void exchange_field(CbStep *step) {
  const char *old = step->block->slots[step->slot].text;
  cb_block_set_field(step->block, step->slot, step->text);
  step->text = old;
}

void cb_step_toggle(CbStep *step) {
  switch (step->kind) {
  case CB_STEP_MOVE:
    move_blocks(step->from, step->count, step->to);
    SWAP(step->from, step->to);
    break;
  case CB_STEP_EXCHANGE:
    exchange_blocks(step->from, step->to);
    break;
  case CB_STEP_FIELD:
    exchange_field(step);
    break;
  case CB_STEP_NOTE:
    SWAP(step->block->note, step->text);
    break;
  case CB_STEP_FLAG:
    step->block->flags ^= step->flag;
    break;
  case CB_STEP_PLACE:
    SWAP(step->block->x, step->x);
    SWAP(step->block->y, step->y);
    break;
  }
}

gboolean cb_step_has_meaning(const CbStep *step) {
  if (step->kind == CB_STEP_FLAG)
    return step->flag != CB_BLOCK_COLLAPSED;
  return step->kind != CB_STEP_PLACE;
}

static char *object_to_lock(void) {
  return g_strdup(_("That block is part of the exercise, and cannot be changed."));
}

static gboolean holds_locked(const CbBlock *block) {
  CB_WALK (walk, block)
    if (walk.block->flags & CB_BLOCK_LOCKED)
      return TRUE;
  return FALSE;
}

static guint depth_of(const CbBlock *block) {
  guint depth = 0;
  for (; block != NULL; block = block->parent)
    depth++;
  return depth;
}

/* Judges the block that is now at `here`, and was in `origin`. */
static char *object_to_arrival(const CbStep *step, CbPosition here, const CbBlock *origin) {
  const CbBlock *block = cb_position_block(here);
  if (origin != step->holder && holds_locked(block))
    return object_to_lock();
  if (here.parent == step->holder)
    return NULL;
  if (!cb_position_fits(here, block))
    return g_strdup(_("That block does not fit there."));
  if (depth_of(here.parent) + cb_block_height(block) > CB_MAX_DEPTH)
    return g_strdup_printf(_("Blocks can be nested at most %d deep."), CB_MAX_DEPTH);
  return NULL;
}

static char *object_to_length(CbPosition position) {
  const CbConnector *list = cb_position_connector(position);
  guint length = cb_position_length(position);
  if (list->kind != CB_CONNECTOR_LIST)
    return NULL;
  if (position.parent->flags & CB_BLOCK_LOCKED)
    return object_to_lock();
  if (length < list->min || length > list->max)
    return g_strdup(_("That block has no room for more, or cannot do with fewer."));
  return NULL;
}

/* Once made, a move points back: its blocks are at `from`. */
static char *object_to_move(const CbStep *step) {
  char *objection = object_to_length(step->from);
  if (objection == NULL)
    objection = object_to_length(step->to);
  CbPosition here = step->from;
  for (guint i = 0; objection == NULL && i < step->count; i++, here.index++)
    objection = object_to_arrival(step, here, step->to.parent);
  return objection;
}

char *cb_step_find_objection(const CbStep *step) {
  if (step->kind == CB_STEP_MOVE)
    return object_to_move(step);
  if (step->kind == CB_STEP_EXCHANGE) {
    char *objection = object_to_arrival(step, step->from, step->to.parent);
    return objection != NULL ? objection : object_to_arrival(step, step->to, step->from.parent);
  }
  gboolean is_locked = step->kind == CB_STEP_FLAG && step->flag == CB_BLOCK_DISABLED
                           ? holds_locked(step->block)
                           : (step->block->flags & CB_BLOCK_LOCKED) != 0;
  return is_locked && cb_step_has_meaning(step) ? object_to_lock() : NULL;
}

static void clear_step(gpointer step) { g_clear_pointer(&((CbStep *)step)->holder, cb_block_free); }

GArray *cb_steps_new(void) {
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(CbStep));
  g_array_set_clear_func(steps, clear_step);
  return steps;
}
