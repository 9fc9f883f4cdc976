/* Removes the user's checks of CUDA's error codes, since generated code checks every call. A check
 * that does more than report the error and stop is part of the program, and stays. */
#include "blocks/import/polish/cb-steps.h"

static gboolean is_cuda_call(const CbBlock *block) {
  return cb_block_is(block, CB_OP_CALL) && block->builtin != NULL &&
         block->builtin->group == CB_GROUP_CUDA && block->type->is_enum;
}

static gboolean only_asks_for_error(const CbBlock *call) {
  return cb_block_calls(call, "cudaGetLastError") || cb_block_calls(call, "cudaPeekAtLastError");
}

static gboolean calls_one_of(const CbBlock *block, const char *const *names) {
  return block->builtin != NULL && g_strv_contains(names, block->builtin->name);
}

static gboolean is_stop(const CbBlock *statement) {
  static const char *const stops[] = {"exit", "abort", "assert", NULL};
  return cb_block_is(statement, CB_OP_RETURN) || calls_one_of(statement, stops);
}

static gboolean only_reports(const CbBlock *check, gboolean may_return) {
  static const char *const reports[] = {"printf",
                                        "fprintf",
                                        "puts",
                                        "fflush",
                                        "cudaGetErrorString",
                                        "cudaGetErrorName",
                                        "cudaGetLastError",
                                        "cudaDeviceReset",
                                        NULL};
  CB_FOR_EACH (statement, cb_block_slot(check, CB_ROLE_BODY)) {
    CB_WALK (walk, statement) {
      CbOp op = cb_block_op(walk.block);
      if (op == CB_OP_RETURN ? !may_return
          : op == CB_OP_CALL ? !is_stop(walk.block) && !calls_one_of(walk.block, reports)
                             : op == CB_OP_ASSIGN || op == CB_OP_INCREMENT || op == CB_OP_LAUNCH ||
                                   op == CB_OP_GOTO || op == CB_OP_BREAK || op == CB_OP_CONTINUE ||
                                   op == CB_OP_SWAP)
        return FALSE;
    }
  }
  return cb_block_slot(check, CB_ROLE_ELSE)->count == 0;
}

/* The `x` of `x != cudaSuccess` or `cudaSuccess != x`, for that operator; or NULL. */
static CbBlock *compared_with_success(const CbBlock *condition, CbOperator op) {
  if (!cb_block_is(condition, CB_OP_BINARY) || cb_block_operator(condition) != op)
    return NULL;
  CbBlock *left = cb_block_child(condition, CB_ROLE_LEFT),
          *right = cb_block_child(condition, CB_ROLE_RIGHT);
  return cb_block_is_named(right, "cudaSuccess")  ? left
         : cb_block_is_named(left, "cudaSuccess") ? right
                                                  : NULL;
}

/* A macro leaves a do or a group around its check. A wrapper goes even if it only warns. */
static gboolean is_wrapper(const CbBlock *block) {
  const guint call_and_check = 2;
  return (cb_block_is(block, CB_OP_DO) || cb_block_is(block, CB_OP_SCOPE)) &&
         cb_block_slot(block, CB_ROLE_BODY)->count <= call_and_check;
}

/* The error code that `statement` checks, if it is a check that can go. */
static CbBlock *checked_code(const CbBlock *statement, gboolean in_wrapper_function) {
  if (cb_block_calls(statement, "assert") && cb_block_is_statement(statement))
    return compared_with_success(cb_block_item(statement, CB_ROLE_ARGUMENTS, 0), CB_OPERATOR_EQUAL);
  if (!cb_block_is(statement, CB_OP_IF))
    return NULL;
  gboolean is_wrapped = is_wrapper(statement->parent);
  guint count = cb_block_slot(statement, CB_ROLE_BODY)->count;
  gboolean stops = count > 0 && is_stop(cb_block_item(statement, CB_ROLE_BODY, count - 1));
  if (!(stops || is_wrapped || in_wrapper_function) ||
      !only_reports(statement, is_wrapped || cb_block_is(cb_block_top(statement), CB_OP_MAIN)))
    return NULL;
  CbBlock *condition = cb_block_child(statement, CB_ROLE_CONDITION);
  return condition->type->is_enum ? condition
                                  : compared_with_success(condition, CB_OPERATOR_NOT_EQUAL);
}

/* Leaves of `statement` only `code`, and not even that if it has no effect of its own. */
static void leave_call(CbBlock *statement, CbBlock *code) {
  if (is_cuda_call(code) && !only_asks_for_error(code))
    cb_block_substitute(statement, cb_block_take(code));
  else
    cb_polish_remove(statement);
}

static gboolean is_plain_code(const CbBlock *code) {
  return is_cuda_call(code) || cb_block_is_named(code, "cudaSuccess");
}

/* The parameter that `function` does nothing but check and give back, or NULL. */
static CbBlock *wrapped_parameter(const CbBlock *function) {
  CbBlock *parameter = NULL;
  CB_FOR_EACH (candidate, cb_block_slot(function, CB_ROLE_PARAMETERS)) {
    if (candidate->type->canonical == cb_type_find("cudaError_t"))
      parameter = candidate;
  }
  CB_FOR_EACH (statement, cb_block_slot(function, CB_ROLE_BODY)) {
    const CbBlock *code = cb_block_is(statement, CB_OP_RETURN)
                              ? cb_block_child(statement, CB_ROLE_VALUE)
                              : checked_code(statement, TRUE);
    if (!cb_block_is(statement, CB_OP_COMMENT) && (code == NULL || code->declaration != parameter))
      return NULL;
  }
  return parameter;
}

static gboolean has_other_effects(const CbBlock *call, const CbBlock *code) {
  CB_FOR_EACH (argument, cb_block_slot(call, CB_ROLE_ARGUMENTS)) {
    if (argument != code && cb_block_has_effects(argument))
      return TRUE;
  }
  return FALSE;
}

/* With no `parameter`, the function has been left with nothing to do. */
static void drop_wrapper_function(CbBlock *function, const CbBlock *parameter) {
  g_autoptr(CbBlockList) calls = cb_polish_find(function->parent, CB_OP_CALL);
  g_autoptr(CbBlockList) droppable = g_ptr_array_new();
  gboolean is_needed = FALSE;
  guint index = parameter != NULL ? cb_block_position(parameter).index : G_MAXUINT;
  for (guint i = 0; i < calls->len; i++) {
    CbBlock *call = calls->pdata[i], *code = cb_block_item(call, CB_ROLE_ARGUMENTS, index);
    if (call->declaration != function)
      continue;
    if (cb_block_is_statement(call) && (code == NULL || is_plain_code(code)) &&
        !has_other_effects(call, code))
      g_ptr_array_add(droppable, call);
    else
      is_needed = TRUE;
  }
  for (guint i = 0; i < droppable->len; i++) {
    CbBlock *call = droppable->pdata[i];
    leave_call(call, parameter != NULL ? cb_block_item(call, CB_ROLE_ARGUMENTS, index) : call);
  }
  if (!is_needed)
    cb_block_free(cb_block_take(function));
}

/* The statement that sets or checks the variable at `use`, if that can go. */
static CbBlock *droppable_statement(const CbBlock *use) {
  CbBlock *around = use->parent;
  if (cb_block_is(around, CB_OP_ASSIGN) && cb_block_is_statement(around))
    return is_plain_code(cb_block_child(around, CB_ROLE_VALUE)) ? around : NULL;
  CbBlock *outermost = NULL;
  for (; around->parent != NULL; around = around->parent) {
    const CbBlock *code = checked_code(around, FALSE);
    if (code != NULL && code->declaration == use->declaration)
      outermost = around;
  }
  return outermost;
}

static void drop_error_variable(CbBlock *variable) {
  CbBlock *initial = cb_block_child(variable, CB_ROLE_VALUE);
  if (variable->type->canonical != cb_type_find("cudaError_t") ||
      !cb_block_is_statement(variable) || cb_block_is(variable->parent, CB_OP_GLOBALS) ||
      cb_block_is(variable->parent, CB_OP_STRUCT) ||
      !(cb_block_is_hole(initial) || is_plain_code(initial)))
    return;
  g_autoptr(CbBlockList) uses = cb_block_uses(variable);
  g_autoptr(CbBlockList) statements = g_ptr_array_new();
  gboolean is_checked = FALSE;
  for (guint i = 0; i < uses->len; i++) {
    CbBlock *statement = droppable_statement(uses->pdata[i]);
    if (statement == NULL)
      return;
    is_checked |= !cb_block_is(statement, CB_OP_ASSIGN);
    if (!g_ptr_array_find(statements, statement, NULL))
      g_ptr_array_add(statements, statement);
  }
  if (!is_checked)
    return;
  g_ptr_array_add(statements, variable);
  for (guint i = 0; i < statements->len; i++)
    leave_call(statements->pdata[i], cb_block_child(statements->pdata[i], CB_ROLE_VALUE));
}

static gboolean has_code(const CbBlock *function) {
  CB_FOR_EACH (statement, cb_block_slot(function, CB_ROLE_BODY)) {
    if (!cb_block_is(statement, CB_OP_COMMENT))
      return TRUE;
  }
  return FALSE;
}

static void drop_inline_checks(CbBlock *function) {
  g_autoptr(CbBlockList) variables = cb_polish_find(function, CB_OP_DECLARE);
  for (guint i = 0; i < variables->len; i++)
    drop_error_variable(variables->pdata[i]);
  g_autoptr(CbBlockList) branches = cb_polish_find(function, CB_OP_IF);
  for (guint i = 0; i < branches->len; i++) {
    CbBlock *code = checked_code(branches->pdata[i], FALSE);
    if (code != NULL && is_cuda_call(code))
      leave_call(branches->pdata[i], code);
  }
}

/* Alone, it clears the error. Generated code would check it, and so stop. */
static void ignore_bare_error_queries(CbBlock *program) {
  g_autoptr(CbBlockList) calls = cb_polish_find(program, CB_OP_CALL);
  for (guint i = 0; i < calls->len; i++) {
    CbBlock *call = calls->pdata[i];
    if (only_asks_for_error(call) && cb_block_is_statement(call))
      cb_block_substitute(call,
                          cb_make_around("evaluate", cb_make_call(cb_block_name(call), NULL)));
  }
}

void cb_polish_drop_error_checks(CbBlock *program) {
  ignore_bare_error_queries(program);
  g_autoptr(CbBlockList) functions = cb_polish_find(program, CB_OP_FUNCTION);
  for (guint i = 0; i < functions->len; i++) {
    CbBlock *function = functions->pdata[i], *parameter = wrapped_parameter(function);
    gboolean had_code = has_code(function);
    if (parameter == NULL)
      drop_inline_checks(function);
    if (parameter != NULL || (had_code && !has_code(function)))
      drop_wrapper_function(function, parameter);
  }
  if (cb_program_main(program) != NULL)
    drop_inline_checks(cb_program_main(program));
}
