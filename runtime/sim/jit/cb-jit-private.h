/* The state of compiling, shared by the files of this folder alone. */
#pragma once

#include "runtime/sim/jit/cb-jit.h"
#include "runtime/sim/jit/cb-x86.h"

/* RAX, RCX, RDX and the first two float registers are scratch. */
#define WORDS RBX /* the machine's registers */
#define FUEL RBP  /* the steps until the deadline */
#define ALLOCATIONS R12
#define ALL_WRITTEN R15 /* a flag in every byte */

#define N_ALLOCATIONS cb_x86_at(RSP, 0)
#define OFFSET_MASK cb_x86_at(RSP, sizeof(guint64))

#define CB_N_X86_REGISTERS 16

/* Each instruction has these. */
typedef enum {
  CB_LABEL_ARRIVE, /* for jumps from outside its loop */
  CB_LABEL_START,
  CB_LABEL_RELOAD, /* at a loop's head: fills the copies, then goes to RDX */
  CB_LABEL_LEAVE,  /* leaves it undone */
  CB_LABEL_FLAGS,  /* deals with memory that is partly unwritten… */
  CB_LABEL_RESUME, /* …and comes back here */
  CB_N_LABELS,
} CbLabelKind;

typedef struct {
  CbX86 x86;
  const CbUnit *unit;
  gboolean checks;
  guint pc;
  const CbInstruction *in;
  guint loop_start, loop_end; /* of the innermost loop around `pc`; equal outside one */
  /* For integers, then floats: what each of the processor's registers has a copy of, or 0. */
  CbRegister copies[2][CB_N_X86_REGISTERS];
} CbAssembly;

static inline guint cb_jit_label(guint pc, CbLabelKind kind) { return pc * CB_N_LABELS + kind; }

static inline CbX86Operand cb_jit_word(CbRegister r) {
  return cb_x86_at(WORDS, r * (gint32)sizeof(CbWord));
}

static inline gboolean cb_scalar_is_float(CbScalar scalar) {
  return scalar == CB_SCALAR_F32 || scalar == CB_SCALAR_F64;
}

/* cb-jit-operations.c */

void cb_jit_leave_if(CbAssembly *as, CbX86Condition condition);
/* Sets the processor's flags for a test or branch, and returns the condition that then holds. */
CbX86Condition cb_jit_compare(CbAssembly *as, guint comparison);
/* An operation, test, load or store. FALSE if it has no pattern. */
gboolean cb_jit_operation(CbAssembly *as);
/* The code at CB_LABEL_FLAGS of a load or store. */
void cb_jit_flags(CbAssembly *as);
/* Stores RAX, or the first float register, in the instruction's destination. */
void cb_jit_put(CbAssembly *as, CbScalar scalar);
