/* A call becomes a group that holds the function's statements. Arrays go by the caller's names, and
 * every other parameter becomes a variable. */
#include "codegen/parallel/memory/cb-inline.h"

#include "blocks/tree/cb-names.h"
#include "codegen/parallel/analysis/cb-lengths.h"
#include "codegen/parallel/cb-compose.h"
#include "codegen/parallel/memory/cb-touch.h"

/* Each call gets kernels of its own, so a program should not grow without end. */
#define MAX_INLINED 16

/* Whether its statements mean the same at `call`, and are worth having there. */
static gboolean can_move_to(const CbBlock *function, const CbBlock *call) {
  gboolean has_parallel_loop = FALSE;
  CB_WALK (walk, function) {
    const CbBlock *block = walk.block, *named = block->declaration;
    has_parallel_loop = has_parallel_loop || cb_is_parallel(block);
    if (cb_block_is(block, CB_OP_RETURN) || cb_block_is(block, CB_OP_LABEL) ||
        (cb_block_is(block, CB_OP_DECLARE) && cb_block_space(block) == CB_SPACE_STATIC) ||
        (named != NULL && cb_block_top(named) != function && !cb_is_visible(named, call)))
      return FALSE;
  }
  return has_parallel_loop && !cb_is_recursive(function);
}

/* Whether indexing `array` does what indexing `parameter` did. */
static gboolean have_the_same_rows(const CbFacts *facts, const CbBlock *parameter,
                                   const CbBlock *array, const CbBlock *call) {
  const CbType *row = parameter->type->target;
  if (!cb_type_same(cb_type_element(row), cb_type_element(array->type->target)) ||
      cb_type_rank(row) != cb_type_rank(array->type->target))
    return FALSE;
  g_autoptr(CbLengths) lengths = cb_lengths_new(facts);
  for (guint axis = 0; axis <= cb_type_rank(row); axis++) {
    g_autoptr(CbBlock) given = cb_lengths_extent(lengths, array, axis, call);
    g_autoptr(CbBlock) wanted =
        cb_lengths_extent(lengths, parameter, axis, cb_body_of(parameter->parent)->blocks[0]);
    const CbBlock *stated = cb_block_extent(parameter, axis);
    gint64 a, b;
    if (given == NULL)
      return FALSE;
    if (axis > 0 && (stated == NULL || !cb_block_is_hole(stated)) &&
        !(cb_facts_value(facts, given, &a) && cb_facts_value(facts, wanted, &b) && a == b))
      return FALSE;
  }
  return TRUE;
}

static gboolean can_stand_for(const CbFacts *facts, const CbBlock *argument,
                              const CbBlock *parameter) {
  CbSlot uses = cb_facts_uses(facts, parameter);
  CB_FOR_EACH (use, &uses) {
    if (cb_block_is(use->parent, CB_OP_SIZE_OF) || cb_block_is(use->parent, CB_OP_LENGTH) ||
        cb_block_connector(use)->sort == CB_SORT_HOST_ARRAY)
      return FALSE;
  }
  const CbBlock *array = cb_block_is(argument, CB_OP_NAME) ? argument->declaration : NULL;
  return array != NULL && cb_facts_is_fixed(facts, parameter) &&
         cb_touch_of(facts, parameter->parent, array) != CB_TOUCH_MOVE &&
         have_the_same_rows(facts, parameter, array, argument->parent);
}

static gboolean is_worth_inlining(const CbFacts *facts, const CbBlock *call) {
  const CbBlock *function = call->declaration, *outer = call;
  if (!cb_block_is(call, CB_OP_CALL) || function == NULL || !cb_block_is_statement(call))
    return FALSE;
  while (outer != NULL && !cb_block_is_loop(outer))
    outer = outer->parent;
  if (outer == NULL || !can_move_to(function, call))
    return FALSE;
  CB_FOR_EACH (parameter, cb_block_slot(function, CB_ROLE_PARAMETERS)) {
    if (cb_type_is_indexable(parameter->type) &&
        !can_stand_for(facts, cb_argument_for(call, parameter), parameter))
      return FALSE;
  }
  return TRUE;
}

static void rename_variable(CbBlock *function, CbBlock *variable, const char *name) {
  CB_WALK (walk, function) {
    if (walk.block == variable || walk.block->declaration == variable)
      cb_block_set_text(walk.block, CB_ROLE_NAME, name);
  }
}

/* The function's own variables give way to the names in the call. */
static void make_way(CbBlock *function, const CbBlock *call, CbNames *names) {
  CB_WALK (walk, function) {
    CbBlock *block = walk.block;
    gboolean declares = cb_block_is(block, CB_OP_DECLARE) || cb_block_is(block, CB_OP_ARRAY) ||
                        cb_block_is(block, CB_OP_PARAMETER) || block->genus->declares != NULL;
    if (declares && cb_block_find_name(call, cb_block_name(block)) != NULL)
      rename_variable(function, block, cb_names_fresh(names, cb_block_name(block)));
  }
}

static void inline_call(const CbFacts *facts, CbBlock *call) {
  g_autoptr(CbNames) names = cb_names_new(cb_facts_program(facts));
  g_autoptr(CbBlock) function = cb_block_copy(call->declaration);
  g_autofree char *remark = g_strdup_printf(
      "%s(), written out so that its arrays stay on the device.", cb_block_name(call));
  CbBlock *group = CB_BUILD_ENTRY(call, "{ @comment($0); }", CB_STRING(remark));
  make_way(function, call, names);
  CB_FOR_EACH (parameter, cb_block_slot(function, CB_ROLE_PARAMETERS)) {
    const CbBlock *argument = cb_argument_for(call, parameter);
    gboolean is_kept = cb_block_is(argument, CB_OP_NAME) && argument->declaration != NULL &&
                       cb_is_global_constant(argument->declaration) &&
                       cb_type_same(argument->type, parameter->type) &&
                       (parameter->flags & (CB_BLOCK_ASSIGNED | CB_BLOCK_ADDRESSED)) == 0;
    if (is_kept || cb_type_is_indexable(parameter->type))
      rename_variable(function, parameter, cb_block_name(argument));
    else
      CB_EMIT(group, "$0 $1 = $2;", CB_TYPE(cb_plain_type(parameter->type)),
              CB_NAME(cb_block_name(parameter)), CB_COPY(argument));
  }
  cb_put_last(group, cb_take_body(function));
  CbBlock *original = call->declaration;
  gboolean was_last = cb_facts_uses(facts, original).count == 1;
  cb_block_free(cb_block_replace(call, group));
  if (was_last)
    cb_block_free(cb_take_out(original));
}

static CbBlock *find_call(const CbFacts *facts) {
  CB_WALK (walk, cb_facts_program(facts)) {
    if (is_worth_inlining(facts, walk.block))
      return walk.block;
  }
  return NULL;
}

void cb_inline_steps(CbFacts *facts) {
  CbBlock *call;
  for (guint done = 0; done < MAX_INLINED && (call = find_call(facts)) != NULL; done++) {
    inline_call(facts, call);
    cb_facts_refresh(facts);
  }
}
