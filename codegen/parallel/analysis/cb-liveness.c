/* Liveness of one variable, by walking the structured control flow. */
#include "codegen/parallel/analysis/cb-liveness.h"

#include "codegen/parallel/analysis/cb-loop.h"

/* Past this many callers a global counts as live. */
#define MAX_CALL_DEPTH 6

typedef struct {
  const CbFacts *facts;
  const CbBlock *variable;
  gboolean follows_calls;
} Question;

static CbFate fate_in(const Question *question, const CbSlot *statements);

static gboolean reads(const Question *question, const CbBlock *block) {
  if (cb_mentions(block, question->variable))
    return TRUE;
  if (!question->follows_calls)
    return FALSE;
  g_autoptr(GPtrArray) callees = cb_callees_of(block);
  Question inside = {question->facts, question->variable, FALSE};
  for (guint i = 0; i < callees->len; i++) {
    if (fate_in(&inside, cb_body_of(callees->pdata[i])) == CB_FATE_READ)
      return TRUE;
  }
  return FALSE;
}

/* Whether any part of `block` but its body and the start of a `for`, taken alone, reads it. */
static gboolean header_reads(const Question *question, const CbBlock *block) {
  for (guint slot = 0; slot < block->genus->n_connectors; slot++) {
    const CbSlot *part = &block->slots[slot];
    if (part == cb_block_slot(block, CB_ROLE_START) || part == cb_body_of(block) ||
        part == cb_block_slot(block, CB_ROLE_ELSE))
      continue;
    CB_FOR_EACH (child, part) {
      if (reads(question, child))
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean always_enters(const Question *question, const CbBlock *block) {
  CbLoop loop;
  gint64 rounds;
  if (cb_loop_read(question->facts, block, &loop))
    return cb_loop_rounds(question->facts, &loop, &rounds) && rounds > 0;
  return cb_block_is(block, CB_OP_SCOPE) || cb_block_is(block, CB_OP_DO);
}

static CbFate fate_in_compound(const Question *question, const CbBlock *block) {
  CbFate start = fate_in(question, cb_block_slot(block, CB_ROLE_START));
  if (start != CB_FATE_OPEN)
    return start;
  CbFate body = fate_in(question, cb_body_of(block));
  CbFate otherwise = fate_in(question, cb_block_slot(block, CB_ROLE_ELSE));
  if (body == CB_FATE_READ || otherwise == CB_FATE_READ || header_reads(question, block))
    return CB_FATE_READ;
  return otherwise == CB_FATE_REPLACED || always_enters(question, block) ? body : CB_FATE_OPEN;
}

/* `a = b = 0` replaces both. */
static CbFate fate_in_assignment(const Question *question, const CbBlock *block) {
  if (!cb_block_is(block, CB_OP_ASSIGN) || cb_block_operator(block) != CB_OPERATOR_NONE)
    return reads(question, block) ? CB_FATE_READ : CB_FATE_OPEN;
  const CbBlock *target = cb_block_child(block, CB_ROLE_TARGET);
  CbFate fate = fate_in_assignment(question, cb_block_child(block, CB_ROLE_VALUE));
  if (cb_is_name_of(target, question->variable))
    return fate == CB_FATE_READ ? CB_FATE_READ : CB_FATE_REPLACED;
  return reads(question, target) ? CB_FATE_READ : fate;
}

static CbFate fate_in_statement(const Question *question, const CbBlock *statement) {
  if (statement == question->variable)
    return cb_block_space(statement) == CB_SPACE_STATIC ? CB_FATE_OPEN : CB_FATE_REPLACED;
  if (cb_block_is(statement, CB_OP_GOTO))
    return CB_FATE_READ;
  if (statement->genus->role_slots[CB_ROLE_BODY] < 0)
    return fate_in_assignment(question, statement);
  if (!reads(question, statement) && cb_jump_out_of(statement) == NULL)
    return CB_FATE_OPEN;
  return fate_in_compound(question, statement);
}

static CbFate fate_in(const Question *question, const CbSlot *statements) {
  gboolean may_have_left = FALSE;
  CB_FOR_EACH (statement, statements) {
    CbFate fate = fate_in_statement(question, statement);
    if (fate != CB_FATE_OPEN)
      return fate == CB_FATE_REPLACED && may_have_left ? CB_FATE_OPEN : fate;
    may_have_left = may_have_left || cb_jump_out_of(statement) != NULL;
  }
  return CB_FATE_OPEN;
}

CbFate cb_fate_in(const CbFacts *facts, const CbSlot *statements, const CbBlock *variable) {
  Question question = {facts, variable, cb_is_global(variable)};
  return fate_in(&question, statements);
}

static gboolean is_live_after(const Question *question, const CbBlock *statement, guint depth);

static gboolean outlives(const Question *question, const CbBlock *function, guint depth) {
  if (!cb_is_global(question->variable))
    return cb_block_space(question->variable) == CB_SPACE_STATIC &&
           fate_in(question, cb_body_of(function)) == CB_FATE_READ;
  CbSlot calls = cb_facts_uses(question->facts, function);
  CB_FOR_EACH (call, &calls) {
    const CbBlock *statement = cb_statement_of(call);
    if (depth == MAX_CALL_DEPTH || reads(question, statement) ||
        is_live_after(question, statement, depth + 1))
      return TRUE;
  }
  return FALSE;
}

static gboolean is_live_after(const Question *question, const CbBlock *statement, guint depth) {
  gboolean may_have_left = FALSE; /* by a jump, which may pass over what replaces the value */
  for (; !cb_block_is(statement->parent, CB_OP_PROGRAM); statement = statement->parent) {
    CbPosition at = cb_block_position(statement);
    const CbSlot *stack = &at.parent->slots[at.slot];
    CbSlot rest = {.blocks = stack->blocks + at.index + 1, .count = stack->count - at.index - 1};
    CbFate fate = fate_in(question, &rest);
    if (fate == CB_FATE_READ || (fate == CB_FATE_REPLACED && !may_have_left))
      return fate == CB_FATE_READ;
    CB_FOR_EACH (later, &rest)
      may_have_left = may_have_left || cb_jump_out_of(later) != NULL;
    if (cb_block_is_loop(at.parent) &&
        (header_reads(question, at.parent) || fate_in(question, stack) == CB_FATE_READ))
      return TRUE;
  }
  return outlives(question, statement, depth);
}

gboolean cb_is_live_after(const CbFacts *facts, const CbBlock *statement, const CbBlock *variable) {
  Question question = {facts, variable, cb_is_global(variable)};
  gboolean is_shared_by_calls =
      cb_block_space(variable) == CB_SPACE_STATIC && cb_is_recursive(cb_block_top(variable));
  return cb_may_be_pointed_to(variable) || is_shared_by_calls ||
         is_live_after(&question, statement, 0);
}
