/* Exported code has flat arrays. Where a helper's arguments tell an array's shape, it comes back.
 */
#include "blocks/import/polish/cb-steps.h"

/* The `rows` of `rows * columns`, or NULL. */
static CbBlock *divided(const CbBlock *product, const CbBlock *columns) {
  const CbBlock *right = cb_block_operand(product, CB_OPERATOR_MULTIPLY, CB_ROLE_RIGHT);
  if (right == NULL || !cb_block_equal(right, columns))
    return NULL;
  return cb_block_child(product, CB_ROLE_LEFT);
}

/* The `row` of `row * columns + column`, or NULL. */
static CbBlock *row_of(const CbBlock *index, const CbBlock *columns) {
  return divided(cb_block_operand(index, CB_OPERATOR_ADD, CB_ROLE_LEFT), columns);
}

static gboolean fits_shape(const CbBlock *use, const CbBlockList *inner) {
  if (!cb_block_is(use->parent, CB_OP_INDEX))
    return use->parent->genus->kind != CB_GENUS_VALUE;
  const CbBlock *index = cb_block_item(use->parent, CB_ROLE_INDICES, 0);
  for (guint i = inner->len; i-- > 0 && index != NULL;)
    index = row_of(index, inner->pdata[i]);
  return index != NULL;
}

/* Makes the first item of a list two: `first`, which is inside it, and its right operand. */
static void split_first(CbBlock *block, CbRole role, CbBlock *first) {
  guint slot = cb_block_role(block, role);
  g_autoptr(CbBlock) whole = cb_block_remove(block, slot, 0);
  cb_block_insert(block, slot, 0, cb_block_take(cb_block_child(whole, CB_ROLE_RIGHT)));
  cb_block_insert(block, slot, 0, cb_block_take(first));
}

/* Lowering makes a product of sizes wide enough by itself. */
static void drop_widening(CbBlock *extent) {
  if (cb_block_is(extent, CB_OP_CAST) && cb_type_same(extent->type, cb_type_size_t()))
    cb_block_substitute(extent, cb_block_take(cb_block_child(extent, CB_ROLE_VALUE)));
}

static gboolean has_shape(const CbBlock *array, const CbBlockList *inner) {
  for (guint i = 0; i < inner->len; i++) {
    if (!cb_block_equal(cb_block_item(array, CB_ROLE_EXTENTS, i + 1), inner->pdata[i]))
      return FALSE;
  }
  return TRUE;
}

gboolean cb_polish_reshape(CbBlock *array, const CbBlockList *inner) {
  guint rank = cb_block_slot(array, CB_ROLE_EXTENTS)->count;
  if (rank != 1 || !cb_block_is(array, CB_OP_ARRAY))
    return rank == inner->len + 1 && has_shape(array, inner);
  const CbBlock *rows = cb_block_item(array, CB_ROLE_EXTENTS, 0);
  for (guint i = inner->len; i-- > 0 && rows != NULL;)
    rows = divided(rows, inner->pdata[i]);
  g_autoptr(CbBlockList) uses = cb_block_uses(array);
  for (guint i = 0; i < uses->len; i++) {
    if (rows == NULL || !fits_shape(uses->pdata[i], inner))
      return FALSE;
  }
  for (guint axis = inner->len; axis-- > 0;) {
    const CbBlock *columns = inner->pdata[axis];
    split_first(array, CB_ROLE_EXTENTS, divided(cb_block_item(array, CB_ROLE_EXTENTS, 0), columns));
    for (guint i = 0; i < uses->len; i++) {
      CbBlock *element = ((CbBlock *)uses->pdata[i])->parent;
      if (cb_block_is(element, CB_OP_INDEX))
        split_first(element, CB_ROLE_INDICES,
                    row_of(cb_block_item(element, CB_ROLE_INDICES, 0), columns));
    }
  }
  drop_widening(cb_block_item(array, CB_ROLE_EXTENTS, 0));
  return TRUE;
}
