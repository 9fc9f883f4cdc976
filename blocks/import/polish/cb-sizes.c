/* Reads sizes in bytes as numbers of elements. A size is a product of factors, some of which may
 * hide in variables, as in `bytes = n * sizeof(float)`. */
#include "blocks/import/polish/cb-steps.h"

static gboolean is_declared_once(const CbBlock *declaration, const CbBlock *function) {
  CB_WALK (walk, function) {
    gboolean declares =
        cb_block_is(walk.block, CB_OP_DECLARE) || cb_block_is(walk.block, CB_OP_PARAMETER);
    if (declares && walk.block != declaration &&
        cb_block_name(walk.block) == cb_block_name(declaration))
      return FALSE;
  }
  return TRUE;
}

/* Whether it has one value, and one meaning, throughout `function`. */
static gboolean is_steady(const CbBlock *value, const CbBlock *function) {
  CB_WALK (walk, value) {
    const CbBlock *block = walk.block, *declaration = block->declaration;
    CbOp op = cb_block_op(block);
    if (op == CB_OP_SIZE_OF || op == CB_OP_LENGTH)
      cb_walk_skip(&walk);
    else if (op == CB_OP_NAME
                 ? declaration == NULL || !is_declared_once(declaration, function) ||
                       (declaration->flags & (CB_BLOCK_ASSIGNED | CB_BLOCK_ADDRESSED)) != 0
                 : op != CB_OP_NUMBER && op != CB_OP_BINARY && op != CB_OP_CAST &&
                       op != CB_OP_SIZE_OF_TYPE)
      return FALSE;
  }
  return TRUE;
}

static gboolean measures(const CbBlock *value) {
  CB_WALK (walk, value) {
    if (cb_block_is(walk.block, CB_OP_SIZE_OF) || cb_block_is(walk.block, CB_OP_SIZE_OF_TYPE))
      return TRUE;
  }
  return FALSE;
}

static void collect_factors(const CbBlock *value, const CbBlock *function, CbBlockList *factors) {
  const CbBlock *inner = cb_block_child(value, CB_ROLE_VALUE);
  const CbBlock *definition = value->declaration != NULL && cb_block_is(value, CB_OP_NAME)
                                  ? cb_block_optional(value->declaration, CB_ROLE_VALUE)
                                  : NULL;
  if (cb_block_is(value, CB_OP_BINARY) && cb_block_operator(value) == CB_OPERATOR_MULTIPLY) {
    collect_factors(cb_block_child(value, CB_ROLE_LEFT), function, factors);
    collect_factors(cb_block_child(value, CB_ROLE_RIGHT), function, factors);
  } else if (cb_block_is(value, CB_OP_CAST) && cb_type_same(value->type, cb_type_size_t()) &&
             cb_type_is_integer(inner->type)) {
    collect_factors(inner, function, factors);
  } else if (definition != NULL && measures(definition) &&
             cb_block_is(value->declaration, CB_OP_DECLARE) && value->type->size >= sizeof(int) &&
             cb_type_is_integer(value->type) && is_steady(value, function) &&
             is_steady(definition, function)) {
    collect_factors(definition, function, factors);
  } else {
    g_ptr_array_add(factors, (CbBlock *)value);
  }
}

static gboolean collect_extents(const CbBlock *array, const CbBlock *function,
                                CbBlockList *factors) {
  /* An array that has just got its shape back still has its flat type. */
  const CbBlock *allocated = cb_block_is(array, CB_OP_NAME) && array->declaration != NULL &&
                                     cb_block_is(array->declaration, CB_OP_ARRAY)
                                 ? array->declaration
                                 : NULL;
  guint rank = allocated != NULL ? cb_block_slot(allocated, CB_ROLE_EXTENTS)->count
                                 : cb_type_rank(array->type);
  for (guint axis = 0; axis < rank; axis++) {
    const CbBlock *extent = allocated != NULL ? cb_block_item(allocated, CB_ROLE_EXTENTS, axis)
                                              : cb_block_extent(array, axis);
    if (extent == NULL || !is_steady(extent, function))
      return FALSE;
    collect_factors(extent, function, factors);
  }
  return rank > 0;
}

/* Takes out the factor that is the element's size, or that of a whole array of them. */
static gboolean divide(CbBlockList *factors, const CbType *element, const CbBlock *function) {
  for (guint i = 0; i < factors->len; i++) {
    const CbBlock *factor = factors->pdata[i], *measured = cb_block_child(factor, CB_ROLE_VALUE);
    const CbType *type = cb_block_is(factor, CB_OP_SIZE_OF_TYPE) ? factor->working_type
                         : cb_block_is(factor, CB_OP_SIZE_OF)    ? measured->type
                                                                 : NULL;
    if (type != NULL && cb_type_same(cb_type_element(type), element)) {
      g_ptr_array_remove_index(factors, i);
      return cb_type_rank(type) == 0 || collect_extents(measured, function, factors);
    }
  }
  return element->size == 1;
}

static CbBlockList *element_factors(const CbBlock *bytes, const CbType *element) {
  g_autoptr(CbBlockList) factors = g_ptr_array_new();
  collect_factors(bytes, cb_block_top(bytes), factors);
  if (cb_block_has_effects(bytes) || !divide(factors, element, cb_block_top(bytes)))
    return NULL;
  for (guint i = 0; i < factors->len; i++) {
    if (!cb_type_is_integer(((CbBlock *)factors->pdata[i])->type))
      return NULL;
  }
  return g_steal_pointer(&factors);
}

/* Where the original multiplied its first two factors in 64 bits, so must the count. */
static gboolean needs_widening(const CbBlockList *factors) {
  double product = 1;
  gboolean is_known = TRUE;
  for (guint i = 0; i < factors->len; i++) {
    gint64 value = 1;
    is_known &= cb_block_evaluate_integer(factors->pdata[i], &value);
    product *= (double)value;
  }
  if (factors->len < 2 || (is_known && product <= G_MAXINT32))
    return FALSE;
  const CbBlock *first = factors->pdata[0], *second = factors->pdata[1];
  return first->type->size < sizeof(size_t) && second->type->size < sizeof(size_t) &&
         second->parent->type->size == sizeof(size_t);
}

CbBlock *cb_size_in_elements(const CbBlock *bytes, const CbType *element) {
  g_autoptr(CbBlockList) factors = element_factors(bytes, element);
  if (factors == NULL)
    return NULL;
  const CbBlock *last = cb_block_child(bytes, CB_ROLE_RIGHT);
  if (cb_block_operator(bytes) == CB_OPERATOR_MULTIPLY && cb_block_is(last, CB_OP_SIZE_OF_TYPE) &&
      cb_type_same(last->working_type, element))
    return cb_block_clone(cb_block_child(bytes, CB_ROLE_LEFT));
  CbBlock *count = factors->len > 0 ? cb_block_clone(factors->pdata[0]) : cb_make_integer(1);
  if (needs_widening(factors))
    count = cb_make_cast(cb_type_size_t(), count);
  for (guint i = 1; i < factors->len; i++)
    count = cb_make_binary(count, CB_OPERATOR_MULTIPLY, cb_block_clone(factors->pdata[i]));
  return count;
}

static void drop_ones(CbBlockList *factors) {
  for (guint i = factors->len; i-- > 0;) {
    if (g_str_equal(cb_block_text(factors->pdata[i], CB_ROLE_TEXT), "1"))
      g_ptr_array_remove_index(factors, i);
  }
}

static gboolean is_length(CbBlockList *factors, const CbBlock *array) {
  gint64 number, length;
  if (factors != NULL && factors->len == 1 && cb_block_is(factors->pdata[0], CB_OP_NUMBER) &&
      array->type->length > 0)
    return cb_block_evaluate_integer(factors->pdata[0], &number) &&
           cb_block_constant_length(array, -1, &length) && number == length;
  g_autoptr(CbBlockList) extents = g_ptr_array_new();
  if (factors == NULL || !collect_extents(array, cb_block_top(array), extents))
    return FALSE;
  drop_ones(factors);
  drop_ones(extents);
  for (guint i = 0, at; i < factors->len; i++) {
    if (!g_ptr_array_find_with_equal_func(extents, factors->pdata[i], (GEqualFunc)cb_block_equal,
                                          &at))
      return FALSE;
    g_ptr_array_remove_index(extents, at);
  }
  return extents->len == 0;
}

gboolean cb_size_is_whole(const CbBlock *bytes, const CbBlock *array) {
  g_autoptr(CbBlockList) factors = element_factors(bytes, cb_type_element(array->type));
  return is_length(factors, array);
}

gboolean cb_size_is_length(const CbBlock *count, const CbBlock *array) {
  g_autoptr(CbBlockList) factors = g_ptr_array_new();
  collect_factors(count, cb_block_top(count), factors);
  return is_length(factors, array);
}

void cb_size_drop_unused(CbBlock *program) {
  g_autoptr(CbBlockList) variables = cb_polish_find(program, CB_OP_DECLARE);
  for (guint i = 0; i < variables->len; i++) {
    CbBlock *variable = variables->pdata[i];
    const CbBlock *value = cb_block_child(variable, CB_ROLE_VALUE);
    if ((variable->flags & CB_BLOCK_USED) && cb_block_is_statement(variable) &&
        !cb_block_is(variable->parent, CB_OP_GLOBALS) && measures(value) &&
        !cb_block_has_effects(value) &&
        !cb_block_mentions(variable->parent, cb_block_name(variable)))
      cb_polish_remove(variable);
  }
}
