/* A launch of `(n + threads - 1) / threads` blocks is the block that covers n. */
#include "blocks/import/polish/cb-steps.h"

static gboolean is_equal(const CbBlock *a, const CbBlock *b) {
  return a != NULL && cb_block_equal(a, b);
}

static gboolean is_number(const CbBlock *value, gint64 *number) {
  return value != NULL && cb_block_is(value, CB_OP_NUMBER) &&
         cb_block_evaluate_integer(value, number);
}

static gboolean is_one_less(const CbBlock *value, const CbBlock *threads) {
  gint64 small, large;
  if (is_number(value, &small))
    return is_number(threads, &large) && small == large - 1;
  return is_equal(cb_block_operand(value, CB_OPERATOR_SUBTRACT, CB_ROLE_LEFT), threads) &&
         is_number(cb_block_operand(value, CB_OPERATOR_SUBTRACT, CB_ROLE_RIGHT), &small) &&
         small == 1;
}

/* The n of `(n + threads - 1) / threads` or `(n + 255) / 256`, or NULL. */
static CbBlock *covered_size(const CbBlock *blocks, const CbBlock *threads) {
  if (!is_equal(cb_block_operand(blocks, CB_OPERATOR_DIVIDE, CB_ROLE_RIGHT), threads) ||
      !cb_type_is_integer(blocks->type) || cb_block_has_effects(blocks))
    return NULL;
  const CbBlock *sum = cb_block_child(blocks, CB_ROLE_LEFT);
  if (is_one_less(cb_block_operand(sum, CB_OPERATOR_ADD, CB_ROLE_RIGHT), threads))
    return cb_block_child(sum, CB_ROLE_LEFT);
  gint64 one;
  if (!is_number(cb_block_operand(sum, CB_OPERATOR_SUBTRACT, CB_ROLE_RIGHT), &one) || one != 1)
    return NULL;
  sum = cb_block_child(sum, CB_ROLE_LEFT);
  return is_equal(cb_block_operand(sum, CB_OPERATOR_ADD, CB_ROLE_RIGHT), threads)
             ? cb_block_child(sum, CB_ROLE_LEFT)
             : NULL;
}

static void make_cover(CbBlock *launch) {
  const CbSlot *grid = cb_block_slot(launch, CB_ROLE_GRID),
               *threads = cb_block_slot(launch, CB_ROLE_THREADS);
  for (guint i = 0; i < grid->count; i++) {
    if (grid->count != threads->count || covered_size(grid->blocks[i], threads->blocks[i]) == NULL)
      return;
  }
  for (guint i = 0; i < grid->count; i++)
    cb_block_substitute(grid->blocks[i],
                        cb_block_take(covered_size(grid->blocks[i], threads->blocks[i])));
  launch->genus = cb_language_get("cover"); /* which has the same slots */
}

void cb_polish_make_covers(CbBlock *program) {
  g_autoptr(CbBlockList) launches = cb_polish_find(program, CB_OP_LAUNCH);
  for (guint i = 0; i < launches->len; i++)
    make_cover(launches->pdata[i]);
}
