/* Appends instructions, and hands out registers and labels. */
#include "runtime/sim/code/cb-emitter.h"

static CbInstruction *instruction_at(const CbEmitter *e, guint pc) {
  return &g_array_index(e->unit->instructions, CbInstruction, pc);
}

CbSite *cb_emit(CbEmitter *e, const CbBlock *block, CbInstruction instruction) {
  CbSite site = {.block = block};
  e->fresh = 0;
  g_array_append_val(e->unit->instructions, instruction);
  g_array_append_val(e->unit->sites, site);
  return &g_array_index(e->unit->sites, CbSite, e->unit->sites->len - 1);
}

CbRegister cb_emit_result(CbEmitter *e, const CbBlock *block, CbInstruction instruction) {
  instruction.d = cb_emit_registers(e, 1);
  cb_emit(e, block, instruction);
  e->fresh = instruction.d;
  return instruction.d;
}

CbRegister cb_emit_registers(CbEmitter *e, guint count) {
  CbRegister first = e->top;
  e->top += (CbRegister)count;
  e->unit->n_registers = MAX(e->unit->n_registers, (guint)e->top);
  return first;
}

CbRegister cb_emit_literal(CbEmitter *e, CbValue value) {
  CbLiteral literal = {cb_word_from_value(value),
                       cb_scalar_is_wide(cb_scalar_in_register(value.type))};
  if (literal.word.bits == 0)
    return 0;
  CbRegister known = GPOINTER_TO_INT(g_hash_table_lookup(e->literals, &literal));
  if (known != 0)
    return known;
  g_array_append_val(e->unit->literals, literal);
  CbRegister added = -(CbRegister)e->unit->literals->len;
  g_hash_table_insert(e->literals, g_memdup2(&literal, sizeof literal), GINT_TO_POINTER(added));
  return added;
}

CbRegister cb_emit_integer(CbEmitter *e, CbTypeKind kind, gint64 integer) {
  return cb_emit_literal(e, (CbValue){.type = cb_type_basic(kind), .integer = integer});
}

static CbInstruction conversion(CbScalar to, CbScalar from, CbRegister value) {
  CbOpcode opcode = CB_OPCODE_CONVERT_I32_I32 + to * CB_N_REGISTER_SCALARS + from;
  return (CbInstruction){.opcode = opcode, .a = value};
}

void cb_emit_move(CbEmitter *e, const CbBlock *block, CbRegister to, CbRegister from,
                  const CbType *type) {
  CbParts layout = cb_parts_of(type);
  if (layout.count == 1 && from != 0 && from == e->fresh) {
    instruction_at(e, e->unit->instructions->len - 1)->d = to;
    e->fresh = 0;
    return;
  }
  for (guint i = 0; i < layout.count && to != from; i++) {
    CbScalar scalar = cb_scalar_in_register(layout.parts[i].type);
    CbInstruction move = conversion(scalar, scalar, from + (CbRegister)i);
    move.d = to + (CbRegister)i;
    cb_emit(e, block, move);
  }
}

/* The host keeps integers extended, and a lane keeps just their own bits. */
static gboolean has_same_bits(const CbEmitter *e, CbScalar from, CbScalar to) {
  if (from >= CB_SCALAR_F32 || to >= CB_SCALAR_F32)
    return from == to;
  if (e->on_device)
    return cb_scalar_is_wide(from) == cb_scalar_is_wide(to);
  return from == to || cb_scalar_is_wide(to);
}

CbRegister cb_emit_convert(CbEmitter *e, const CbBlock *block, CbRegister value, const CbType *from,
                           const CbType *to) {
  CbScalar source = cb_scalar_in_register(from), target = cb_scalar_in_register(to);
  if (from->kind == to->kind || to->kind == CB_TYPE_VOID)
    return value;
  if (to->kind == CB_TYPE_BOOL)
    return cb_emit_result(e, block,
                          (CbInstruction){.opcode = CB_OPCODE_TEST_EQUAL_I32 + source, .a = value});
  if (!has_same_bits(e, source, target))
    value = cb_emit_result(e, block, conversion(target, source, value));
  CbScalar stored = cb_scalar_in_memory(to);
  if (stored == target)
    return value;
  CbOpcode narrow = CB_OPCODE_NARROW_I8 + (stored - CB_SCALAR_I8);
  return cb_emit_result(e, block, (CbInstruction){.opcode = narrow, .a = value});
}

CbLabel cb_emit_new_label(CbEmitter *e) {
  g_array_set_size(e->labels, e->labels->len + 1);
  return e->labels->len - 1;
}

void cb_emit_label(CbEmitter *e, CbLabel label) {
  e->fresh = 0;
  g_array_index(e->labels, guint, label) = e->unit->instructions->len;
}

void cb_emit_jump(CbEmitter *e, const CbBlock *block, CbLabel label) {
  cb_emit(e, block, (CbInstruction){.opcode = CB_OPCODE_JUMP, .x = (gint32)label});
}

/* The host counts steps only where it jumps back or returns, and then pays for all that it spans.
 * Statement marks are free, so that clocks read the same in the debugger. */
void cb_emit_finish(CbEmitter *e) {
  guint length = e->unit->instructions->len;
  g_autofree gint32 *steps_before = g_new0(gint32, length + 1);
  for (guint pc = 0; pc < length; pc++) {
    CbInstruction *in = instruction_at(e, pc);
    steps_before[pc + 1] = steps_before[pc] + (in->opcode != CB_OPCODE_STATEMENT);
    if (!cb_opcode_is_branch(in->opcode) &&
        (in->opcode < CB_OPCODE_JUMP || in->opcode > CB_OPCODE_RETURN))
      continue;
    in->x = (gint32)g_array_index(e->labels, guint, in->x);
    if (in->opcode != CB_OPCODE_CALL && (guint)in->x <= pc)
      in->y = steps_before[pc + 1] - steps_before[in->x];
  }
}
