/* CUDA's thread indices are unsigned, and those of blocks are int, so the translation has put a
 * cast on each. The casts stay only where they could change a result. */
#include "blocks/check/cb-check.h"
#include "blocks/import/polish/cb-steps.h"

static gboolean casts_to(const CbBlock *block, CbTypeKind kind) {
  return cb_block_is(block, CB_OP_CAST) && block->type->kind == kind;
}

static void drop_cast(CbBlock *thread) {
  CbBlock *cast = thread->parent;
  cb_block_substitute(cast, cb_block_take(thread));
}

/* Sums and products of indices have the same bits with either sign. */
static gboolean is_index_arithmetic(const CbBlock *value) {
  if (!cb_block_is(value, CB_OP_BINARY))
    return cb_block_is(value, CB_OP_THREAD);
  CbOperator op = cb_block_operator(value);
  return (op == CB_OPERATOR_ADD || op == CB_OPERATOR_MULTIPLY) &&
         is_index_arithmetic(cb_block_child(value, CB_ROLE_LEFT)) &&
         is_index_arithmetic(cb_block_child(value, CB_ROLE_RIGHT));
}

/* A hash wraps around on purpose, which as an int would be an overflow. */
static gboolean may_wrap(const CbBlock *value) {
  for (; cb_block_is(value->parent, CB_OP_BINARY); value = value->parent) {
    CbOperator op = cb_block_operator(value->parent);
    const CbBlock *left = cb_block_child(value->parent, CB_ROLE_LEFT);
    gint64 other = 0;
    cb_block_evaluate_integer(left == value ? cb_block_child(value->parent, CB_ROLE_RIGHT) : left,
                              &other);
    if (value->parent->type->kind != CB_TYPE_INT)
      return FALSE;
    if (op == CB_OPERATOR_SHIFT_LEFT ? left == value && other > 15
                                     : op == CB_OPERATOR_MULTIPLY && other > G_MAXUINT16)
      return TRUE;
  }
  return FALSE;
}

/* One cast around a whole global index lets it become its block. */
static void restore_cast(CbBlock *value) {
  while (is_index_arithmetic(value->parent))
    value = value->parent;
  if (casts_to(value->parent, CB_TYPE_UINT))
    return;
  CbBlock *cast = cb_make_cast(cb_type_basic(CB_TYPE_UINT), cb_block_new_hole());
  cast->type = cb_type_basic(CB_TYPE_UINT);
  cb_block_set_child(cast, CB_ROLE_VALUE,
                     cb_block_replace(value, cb_block_stamp(cast, value->line)));
}

void cb_polish_drop_needless_signs(CbBlock *program) {
  g_autoptr(CbBlockList) threads = cb_polish_find(program, CB_OP_THREAD);
  g_autoptr(CbBlockList) were_unsigned = g_ptr_array_new();
  for (guint i = 0; i < threads->len; i++) {
    CbBlock *thread = threads->pdata[i];
    drop_cast(thread);
    if (casts_to(thread->parent, CB_TYPE_INT))
      drop_cast(thread);
    else
      g_ptr_array_add(were_unsigned, thread);
  }
  g_ptr_array_unref(cb_check(program));
  g_autoptr(CbBlockList) mattering = g_ptr_array_new();
  for (guint i = 0; i < were_unsigned->len; i++) {
    if (cb_block_sign_matters(were_unsigned->pdata[i]) || may_wrap(were_unsigned->pdata[i]))
      g_ptr_array_add(mattering, were_unsigned->pdata[i]);
  }
  for (guint i = 0; i < mattering->len; i++)
    restore_cast(mattering->pdata[i]);
}
