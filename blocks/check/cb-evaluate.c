/* Constant expressions. */
#include "blocks/check/cb-query.h"
#include "blocks/tree/cb-walk.h"

static gboolean evaluate_name(const CbBlock *name, CbValue *value) {
  if (name->declaration != NULL)
    return cb_block_evaluate(name->declaration, value);
  const CbConstant *constant = cb_constant_find(cb_block_name(name));
  /* To the compiler, warpSize is a variable. */
  if (constant == NULL || constant->side == CB_SIDE_DEVICE)
    return FALSE;
  *value = constant->value;
  return TRUE;
}

static gboolean evaluate_role(const CbBlock *block, CbRole role, CbValue *value) {
  return cb_block_evaluate(cb_block_child(block, role), value);
}

static gboolean evaluate(const CbBlock *block, CbValue *value) {
  CbValue left, right;
  *value = (CbValue){.type = block->type};
  switch (cb_block_op(block)) {
  case CB_OP_NUMBER:
    return cb_value_parse(cb_block_text(block, CB_ROLE_TEXT), value);
  case CB_OP_BOOLEAN:
    value->integer = g_str_equal(cb_block_text(block, CB_ROLE_TEXT), "true");
    return TRUE;
  case CB_OP_NAME:
    return evaluate_name(block, value);
  case CB_OP_SIZE_OF:
  case CB_OP_SIZE_OF_TYPE:
    value->integer = (gint64)block->working_type->size;
    return TRUE;
  case CB_OP_LENGTH:
    return cb_block_constant_length(cb_block_child(block, CB_ROLE_VALUE),
                                    g_ascii_digit_value(cb_block_text(block, CB_ROLE_AXIS)[0]),
                                    &value->integer);
  case CB_OP_CAST:
    return evaluate_role(block, CB_ROLE_VALUE, value);
  case CB_OP_UNARY:
    return evaluate_role(block, CB_ROLE_VALUE, &left) &&
           cb_value_unary(cb_block_operator(block), left, value);
  case CB_OP_BINARY:
    return evaluate_role(block, CB_ROLE_LEFT, &left) &&
           evaluate_role(block, CB_ROLE_RIGHT, &right) &&
           cb_value_binary(cb_block_operator(block), left, right, value);
  case CB_OP_CHOOSE:
    return evaluate_role(block, CB_ROLE_CONDITION, &left) &&
           evaluate_role(block, cb_value_is_true(left) ? CB_ROLE_LEFT : CB_ROLE_RIGHT, value);
  default:
    *value = block->constant;
    return (block->flags & CB_BLOCK_CONSTANT) != 0;
  }
}

gboolean cb_block_evaluate(const CbBlock *block, CbValue *value) {
  CbValue result;
  if (!cb_type_is_number(block->type) || !evaluate(block, &result))
    return FALSE;
  *value = cb_value_convert(result, block->type);
  return TRUE;
}

gboolean cb_block_evaluate_integer(const CbBlock *block, gint64 *value) {
  CbValue result;
  if (!cb_type_is_integer(block->type) || !cb_block_evaluate(block, &result))
    return FALSE;
  *value = result.integer;
  return TRUE;
}

/* The type of an array's `axis`, or NULL past its last. A pointer's first axis has no length. */
static const CbType *axis_type(const CbBlock *array, guint axis) {
  const CbType *type = cb_type_is_indexable(array->type) ? array->type : NULL;
  for (; type != NULL && axis > 0; axis--)
    type = type->target->kind == CB_TYPE_ARRAY ? type->target : NULL;
  return type;
}

/* An extent that asks for another array's length is left to the run, so that no chain of arrays
 * makes this slow. */
static gboolean evaluate_extent(const CbBlock *extent, gint64 *length) {
  CB_WALK (walk, extent)
    if (cb_block_is(walk.block, CB_OP_LENGTH))
      return FALSE;
  return cb_block_evaluate_integer(extent, length);
}

/* Visits the axes that `axis` stands for. `length` may be NULL to ask only whether they have one.
 */
static gboolean measure(const CbBlock *array, int axis, gint64 *length) {
  guint first = (guint)MAX(axis, 0);
  gint64 total = 1;
  for (guint i = first; i == first || (axis < 0 && axis_type(array, i) != NULL); i++) {
    const CbType *type = axis_type(array, i);
    if (type == NULL || type->kind != CB_TYPE_ARRAY)
      return FALSE;
    gint64 size = (gint64)type->length;
    const CbBlock *extent = size == 0 ? cb_block_extent(array, i) : NULL;
    gboolean travels = extent != NULL && cb_block_is(extent->parent, CB_OP_PARAMETER) &&
                       extent != cb_block_child(extent->parent, CB_ROLE_EXTENTS);
    if (size == 0 && (extent == NULL || (cb_block_is_hole(extent) && !travels)))
      return FALSE;
    if (length != NULL && ((size == 0 && !evaluate_extent(extent, &size)) ||
                           __builtin_mul_overflow(total, size, &total)))
      return FALSE;
  }
  if (length != NULL)
    *length = total;
  return TRUE;
}

gboolean cb_block_constant_length(const CbBlock *array, int axis, gint64 *length) {
  return measure(array, axis, length);
}

gboolean cb_block_has_length(const CbBlock *array, int axis) { return measure(array, axis, NULL); }
