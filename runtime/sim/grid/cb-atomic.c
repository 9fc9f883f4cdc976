/* What each atomic function makes of the old value. */
#include "runtime/sim/machine/cb-access.h"

static CbWord combine(CbBuiltinId id, CbScalar scalar, CbWord old, CbWord a, CbWord b) {
  gboolean is_less = scalar == CB_SCALAR_U64 ? a.bits < old.bits : a.integer < old.integer;
  switch (id) {
  case CB_BUILTIN_ATOMIC_ADD:
    return scalar == CB_SCALAR_F32   ? (CbWord){.f32 = old.f32 + a.f32}
           : scalar == CB_SCALAR_F64 ? (CbWord){.f64 = old.f64 + a.f64}
                                     : (CbWord){.bits = old.bits + a.bits};
  case CB_BUILTIN_ATOMIC_SUB:
    return (CbWord){.bits = old.bits - a.bits};
  case CB_BUILTIN_ATOMIC_MIN:
    return is_less ? a : old;
  case CB_BUILTIN_ATOMIC_MAX:
    return is_less ? old : a;
  case CB_BUILTIN_ATOMIC_AND:
    return (CbWord){.bits = old.bits & a.bits};
  case CB_BUILTIN_ATOMIC_OR:
    return (CbWord){.bits = old.bits | a.bits};
  case CB_BUILTIN_ATOMIC_XOR:
    return (CbWord){.bits = old.bits ^ a.bits};
  case CB_BUILTIN_ATOMIC_CAS:
    return old.bits == a.bits ? b : old;
  case CB_BUILTIN_ATOMIC_INC:
    return (CbWord){.bits = old.bits >= a.bits ? 0 : old.bits + 1};
  case CB_BUILTIN_ATOMIC_DEC:
    return (CbWord){.bits = old.bits == 0 || old.bits > a.bits ? a.bits : old.bits - 1};
  default:
    return a;
  }
}

void cb_atomic_apply(CbMachine *machine, const CbInstruction *in, guint8 *bytes) {
  const CbBlock *call = cb_machine_site(machine)->block;
  CbScalar scalar = cb_scalar_in_memory(call->type);
  CbWord old = cb_word_load(scalar, bytes);
  CbWord updated =
      combine(call->builtin->id, scalar, old, cb_thread_get(machine, in->d + 1, scalar),
              cb_thread_get(machine, in->d + 2, scalar));
  cb_word_store(updated, scalar, bytes);
  machine->grid->n_changes += cb_word_load(scalar, bytes).bits != old.bits;
  cb_thread_set(machine, in->d, scalar, old);
}

void cb_atomic_perform(CbMachine *machine, const CbInstruction *in) {
  const CbType *type = cb_machine_site(machine)->block->type;
  CbSpan span;
  if (cb_machine_reach(machine, cb_thread_address(machine, in), type->size, CB_ACCESS_ATOMIC, NULL,
                       &span))
    cb_atomic_apply(machine, in, span.allocation->data + span.at);
  else
    cb_thread_set(machine, in->d, cb_scalar_in_memory(type), (CbWord){0});
}
