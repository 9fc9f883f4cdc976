/* Translates statements. */
#include "runtime/sim/code/cb-emitter.h"

static void emit_statement(CbEmitter *e, const CbBlock *block);

/* What ends with a stack: its variables, and the certainty that it has set others. */
typedef struct {
  CbRegister top;
  int variable;
  guint settled;
} Scope;

static Scope open_scope(const CbEmitter *e) { return (Scope){e->top, e->scope, e->settled->len}; }

static void close_scope(CbEmitter *e, Scope scope) {
  e->top = scope.top;
  e->scope = scope.variable;
  g_array_set_size(e->settled, MIN(e->settled->len, scope.settled));
}

static void emit_plain(CbEmitter *e, const CbBlock *block, CbOpcode opcode) {
  cb_emit(e, block, (CbInstruction){.opcode = opcode});
}

static void emit_mark(CbEmitter *e, const CbBlock *block) {
  CbCodeFlags marked = CB_CODE_STEPPED | (e->on_device ? CB_CODE_COUNTED : 0);
  if ((e->translation->code->flags & marked) != 0 &&
      !(e->function->block->flags & CB_BLOCK_LIBRARY))
    cb_emit(e, block,
            (CbInstruction){.opcode = CB_OPCODE_STATEMENT, .d = e->function->mark, .x = e->scope});
}

static void emit_if(CbEmitter *e, const CbBlock *block) {
  const CbSlot *otherwise = cb_block_slot(block, CB_ROLE_ELSE);
  CbLabel skipped = cb_emit_new_label(e), after = cb_emit_new_label(e);
  cb_emit_branch(e, cb_block_child(block, CB_ROLE_CONDITION), FALSE, skipped);
  cb_emit_stack(e, cb_block_slot(block, CB_ROLE_BODY));
  if (otherwise->count > 0)
    cb_emit_jump(e, block, after);
  cb_emit_label(e, skipped);
  cb_emit_stack(e, otherwise);
  cb_emit_label(e, after);
}

/* The start and step of a loop belong to the loop's own block. */
static void emit_loop_parts(CbEmitter *e, const CbBlock *loop, CbRole role) {
  CB_FOR_EACH (part, cb_block_slot(loop, role))
    emit_statement(e, part);
}

/* Threads must jump back all together, or the first to do so would run ahead of the rest. */
static void emit_repeat(CbEmitter *e, const CbBlock *loop, CbLabel body) {
  const CbBlock *condition = cb_block_optional(loop, CB_ROLE_CONDITION);
  gboolean may_wait = e->on_device && cb_loop_may_wait(loop);
  gboolean is_endless = cb_loop_is_endless(loop, &e->uses);
  if (condition != NULL && !may_wait && !is_endless && cb_block_is(condition, CB_OP_BINARY) &&
      cb_block_operator(condition) != CB_OPERATOR_OR) {
    cb_emit_branch(e, condition, TRUE, body);
    return;
  }
  if (condition != NULL)
    cb_emit_branch(e, condition, FALSE, e->on_break);
  if (is_endless || may_wait)
    emit_plain(e, loop, is_endless ? CB_OPCODE_ENDLESS : CB_OPCODE_YIELD);
  cb_emit_jump(e, loop, body);
}

static void emit_loop(CbEmitter *e, const CbBlock *loop) {
  const CbBlock *condition = cb_block_optional(loop, CB_ROLE_CONDITION);
  CbLabel outer_break = e->on_break, outer_continue = e->on_continue;
  CbLabel body = cb_emit_new_label(e);
  Scope scope = open_scope(e);
  e->on_break = cb_emit_new_label(e);
  e->on_continue = cb_emit_new_label(e);
  emit_loop_parts(e, loop, CB_ROLE_START);
  if (condition != NULL && !cb_block_is(loop, CB_OP_DO))
    cb_emit_branch(e, condition, FALSE, e->on_break);
  cb_emit_label(e, body);
  cb_emit_stack(e, cb_block_slot(loop, CB_ROLE_BODY));
  cb_emit_label(e, e->on_continue);
  emit_mark(e, loop);
  emit_loop_parts(e, loop, CB_ROLE_STEP);
  emit_repeat(e, loop, body);
  cb_emit_label(e, e->on_break);
  close_scope(e, scope);
  e->on_break = outer_break;
  e->on_continue = outer_continue;
}

static CbLabel label_of(CbEmitter *e, const CbBlock *block) {
  gpointer known = NULL;
  if (g_hash_table_lookup_extended(e->targets, block, NULL, &known))
    return GPOINTER_TO_UINT(known);
  CbLabel label = cb_emit_new_label(e);
  g_hash_table_insert(e->targets, (gpointer)block, GUINT_TO_POINTER(label));
  return label;
}

static void emit_dispatch(CbEmitter *e, const CbBlock *block) {
  const CbBlock *value = cb_block_child(block, CB_ROLE_VALUE);
  const CbType *type = cb_type_promote(value->type);
  CbInstruction test = {.opcode = CB_OPCODE_BRANCH_EQUAL_I32 + cb_scalar_in_register(type),
                        .sense = TRUE,
                        .a = cb_emit_as(e, value, type)};
  CbLabel otherwise = e->on_break;
  CB_FOR_EACH (choice, cb_block_slot(block, CB_ROLE_BODY)) {
    if (!cb_block_is(choice, CB_OP_CASE))
      continue;
    if (cb_block_slot(choice, CB_ROLE_VALUES)->count == 0)
      otherwise = label_of(e, choice);
    CB_FOR_EACH (match, cb_block_slot(choice, CB_ROLE_VALUES)) {
      test.b = cb_emit_as(e, match, type);
      test.x = (gint32)label_of(e, choice);
      cb_emit(e, block, test);
    }
  }
  cb_emit_jump(e, block, otherwise);
}

static void emit_switch(CbEmitter *e, const CbBlock *block) {
  CbLabel outer_break = e->on_break;
  Scope scope = open_scope(e);
  e->on_break = cb_emit_new_label(e);
  emit_dispatch(e, block);
  CB_FOR_EACH (choice, cb_block_slot(block, CB_ROLE_BODY)) {
    cb_emit_label(e, label_of(e, choice));
    cb_emit_stack(e, cb_block_slot(choice, CB_ROLE_BODY));
  }
  cb_emit_label(e, e->on_break);
  close_scope(e, scope);
  e->on_break = outer_break;
}

static void emit_return(CbEmitter *e, const CbBlock *block) {
  const CbBlock *function = e->function->block;
  const CbBlock *value = cb_block_optional(block, CB_ROLE_VALUE);
  const CbSlot *body = cb_block_slot(function, CB_ROLE_BODY);
  gboolean is_last = body->blocks[body->count - 1] == block;
  CbRegister top = e->top;
  if (value != NULL) {
    const CbType *type = e->function->result;
    gboolean in_memory = cb_parts_of(type).in_memory;
    CbPlace result =
        cb_place_of_value(block, type, in_memory ? e->function->destination : e->function->results);
    cb_emit_store(e, &result, cb_emit_as(e, value, type));
  }
  e->top = top;
  if (!is_last && cb_block_is(function, CB_OP_KERNEL))
    emit_plain(e, block, CB_OPCODE_QUIT);
  else if (!is_last)
    cb_emit_jump(e, block, e->on_return);
}

static void emit_target(CbEmitter *e, const CbBlock *label) {
  cb_emit_label(e, label_of(e, label));
  /* A jump may have passed over any assignment. Register 0 is no flag. */
  for (guint i = 0; i < e->settled->len; i++)
    g_array_index(e->settled, CbRegister, i) = 0;
}

static void emit_statement(CbEmitter *e, const CbBlock *block) {
  switch (cb_block_op(block)) {
  case CB_OP_HOLE:
  case CB_OP_COMMENT:
    break;
  case CB_OP_DECLARE:
    cb_emit_declaration(e, block);
    break;
  case CB_OP_SCOPE:
    cb_emit_stack(e, cb_block_slot(block, CB_ROLE_BODY));
    break;
  case CB_OP_IF:
    emit_if(e, block);
    break;
  case CB_OP_WHILE:
  case CB_OP_DO:
  case CB_OP_FOR:
    emit_loop(e, block);
    break;
  case CB_OP_SWITCH:
    emit_switch(e, block);
    break;
  case CB_OP_BREAK:
    cb_emit_jump(e, block, e->on_break);
    break;
  case CB_OP_CONTINUE:
    cb_emit_jump(e, block, e->on_continue);
    break;
  case CB_OP_RETURN:
    emit_return(e, block);
    break;
  case CB_OP_GOTO:
    cb_emit_jump(e, block, label_of(e, block->declaration));
    break;
  case CB_OP_LABEL:
    emit_target(e, block);
    break;
  case CB_OP_LAUNCH:
    cb_emit_launch(e, block);
    break;
  case CB_OP_EVALUATE:
    cb_emit_effect(e, cb_block_child(block, CB_ROLE_VALUE));
    break;
  default:
    cb_emit_effect(e, block);
  }
}

static gboolean does_something(const CbBlock *block) {
  if (cb_block_is(block, CB_OP_DECLARE))
    return cb_declaration_is_automatic(block) && cb_block_optional(block, CB_ROLE_VALUE) != NULL;
  return !cb_block_is(block, CB_OP_COMMENT) && !cb_block_is(block, CB_OP_SCOPE) &&
         !cb_block_is(block, CB_OP_LABEL);
}

void cb_emit_stack(CbEmitter *e, const CbSlot *statements) {
  Scope scope = open_scope(e);
  const CbBlock *marked = NULL;
  CB_FOR_EACH (statement, statements) {
    /* One block of the document may have become several statements. */
    if (does_something(statement) && (marked == NULL || marked->id != statement->id)) {
      emit_mark(e, statement);
      marked = statement;
    }
    emit_statement(e, statement);
  }
  close_scope(e, scope);
}
