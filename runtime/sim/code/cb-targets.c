/* Works out which of a kernel's pointers it may write through. What it only reads cannot race. */
#include "runtime/sim/code/cb-emitter.h"

/* A register's sources are a bit for each parameter, and these two. */
#define FROM_STATIC ((guint64)1 << CB_MAX_TARGETS)
#define FROM_ANYWHERE (FROM_STATIC << 1)
#define MAX_ROUNDS 16

typedef struct {
  const CbCode *code;
  const CbUnit *unit;
  guint64 *sources; /* by register, wherever in the kernel it is set */
} Tracer;

static guint64 sources_of(const Tracer *tracer, CbRegister r) {
  if (r >= 0)
    return tracer->sources[r];
  guint64 number =
      g_array_index(tracer->unit->literals, CbLiteral, -r - 1).word.bits >> CB_OFFSET_BITS;
  if (number == 0 || number > tracer->code->statics->len)
    return 0;
  return g_array_index(tracer->code->statics, CbStatic, number - 1).space == CB_SPACE_SYMBOL
             ? FROM_STATIC
             : 0;
}

static guint64 sources_given(const Tracer *tracer, const CbInstruction *in, const CbSite *site) {
  if ((in->opcode >= CB_OPCODE_OFFSET_I32 && in->opcode <= CB_OPCODE_OFFSET_U64) ||
      in->opcode == CB_OPCODE_CONVERT_U64_U64)
    return sources_of(tracer, in->a);
  gboolean is_call = in->opcode == CB_OPCODE_BUILTIN || in->opcode == CB_OPCODE_WARP ||
                     in->opcode == CB_OPCODE_ATOMIC;
  CbScalar result =
      is_call ? cb_scalar_in_register(site->block->type) : cb_opcode_result(in->opcode);
  return result == CB_SCALAR_U64 || result == CB_SCALAR_I64 ? FROM_ANYWHERE : 0;
}

/* Returns whether anything changed. */
static gboolean propagate(Tracer *tracer) {
  gboolean changed = FALSE;
  for (guint pc = 0; pc < tracer->unit->instructions->len; pc++) {
    const CbInstruction *in = cb_unit_instruction(tracer->unit, pc);
    guint64 given = sources_given(tracer, in, cb_unit_site(tracer->unit, pc));
    if (given == 0)
      continue;
    changed |= (given & ~tracer->sources[in->d]) != 0;
    tracer->sources[in->d] |= given;
  }
  return changed;
}

static guint64 written_by(const Tracer *tracer, const CbInstruction *in) {
  if (cb_opcode_is_store(in->opcode) || in->opcode == CB_OPCODE_ATOMIC ||
      in->opcode == CB_OPCODE_ZERO)
    return sources_of(tracer, in->a);
  if (in->opcode == CB_OPCODE_BUILTIN && in->y > 0) /* as memcpy() and memset() do */
    return cb_scalar_is_wide(cb_unit_operands(tracer->unit, in)->scalar)
               ? sources_of(tracer, cb_unit_operands(tracer->unit, in)->value)
               : 0;
  return in->opcode == CB_OPCODE_COPY ? sources_of(tracer, in->d) : 0;
}

void cb_unit_find_targets(CbUnit *unit, const CbCode *code) {
  g_autofree guint64 *sources = g_new0(guint64, unit->n_registers);
  Tracer tracer = {code, unit, sources};
  guint rounds = 0;
  for (guint i = 0; i < unit->n_parameters; i++)
    sources[unit->parameters + (CbRegister)i] =
        i < CB_MAX_TARGETS ? (guint64)1 << i : FROM_ANYWHERE;
  while (rounds < MAX_ROUNDS && propagate(&tracer))
    rounds++;
  guint64 written = rounds == MAX_ROUNDS ? FROM_ANYWHERE : 0;
  for (guint pc = 0; pc < unit->instructions->len; pc++)
    written |= written_by(&tracer, cb_unit_instruction(unit, pc));
  unit->written_parameters = written % FROM_STATIC;
  unit->writes_statics = (written & FROM_STATIC) != 0;
  unit->writes_anywhere = (written & FROM_ANYWHERE) != 0;
}
