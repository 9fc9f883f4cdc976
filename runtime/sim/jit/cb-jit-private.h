/* The state of compiling, shared by the files of this folder alone. */
#pragma once

#include "runtime/sim/jit/cb-jit.h"
#include "runtime/sim/jit/cb-x86.h"

/* RAX, RCX, RDX and the first two float registers are scratch. */
#define WORDS RBX /* the machine's registers */
#define FUEL RBP  /* the steps until the deadline */
#define ALLOCATIONS R12
#define ALL_WRITTEN R15 /* a flag in every byte */

#define CB_N_X86_REGISTERS 16
#define CB_MAX_WINDOWS 12

/* An access whose pointer stays the same throughout a loop looks its memory up before the loop. */
typedef struct {
  guint8 *start; /* of element 0 */
  gsize room;    /* the offsets that need no further check are below this */
} CbWindow;

/* What the code keeps on the stack. */
typedef struct {
  guint64 n_allocations, offset_mask;
  gconstpointer resume_at;
  CbWindow windows[CB_MAX_WINDOWS];
} CbFrame;

#define FRAME(member) cb_x86_at(RSP, G_STRUCT_OFFSET(CbFrame, member))

/* Each instruction has these. */
typedef enum {
  CB_LABEL_ARRIVE, /* for jumps from outside its loop */
  CB_LABEL_START,
  CB_LABEL_RELOAD,  /* at a loop's head: fills the copies and windows, then goes to RDX */
  CB_LABEL_LEAVE,   /* leaves it undone */
  CB_LABEL_LOOK_UP, /* for an access outside its window */
  CB_LABEL_FLAGS,   /* for memory that is partly unwritten */
  CB_LABEL_FOUND,
  CB_LABEL_RESUME,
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
  guint windows[CB_MAX_WINDOWS], n_windows; /* the instructions that have one */
} CbAssembly;

static inline guint cb_jit_label(guint pc, CbLabelKind kind) { return pc * CB_N_LABELS + kind; }

static inline CbX86Operand cb_jit_word(CbRegister r) {
  return cb_x86_at(WORDS, r * (gint32)sizeof(CbWord));
}

static inline gboolean cb_scalar_is_float(CbScalar scalar) {
  return scalar == CB_SCALAR_F32 || scalar == CB_SCALAR_F64;
}

static inline guint cb_jit_precision(CbScalar scalar) {
  return scalar == CB_SCALAR_F32 ? X86_SINGLE : X86_DOUBLE;
}

#define EMIT(...) cb_x86_emit(&as->x86, __VA_ARGS__)
#define EMIT_WITH(...) cb_x86_emit_with(&as->x86, __VA_ARGS__)
#define REGISTER cb_x86_register

/* cb-jit-operations.c */

void cb_jit_leave_if(CbAssembly *as, CbX86Condition condition);
/* Sets the processor's flags for a test or branch, and returns the condition that then holds. */
CbX86Condition cb_jit_compare(CbAssembly *as, guint comparison);
/* An operation or test. FALSE if it has no pattern. */
gboolean cb_jit_operation(CbAssembly *as);
/* Where a register is quickest to read. */
CbX86Operand cb_jit_source(const CbAssembly *as, CbRegister r, CbScalar scalar);
void cb_jit_fetch(CbAssembly *as, guint to, CbRegister r, CbScalar scalar);
/* Into RAX, as a word holds a `scalar`. */
void cb_jit_extend(CbAssembly *as, CbScalar scalar, CbX86Operand from);
/* RAX = base + index * x + y */
void cb_jit_combine(CbAssembly *as, CbRegister base, CbRegister index, gint32 y);
/* Stores RAX, or the first float register, in the instruction's destination. */
void cb_jit_put(CbAssembly *as, CbScalar scalar);

/* cb-jit-memory.c, for the current instruction, which is a load or store */

void cb_jit_transfer(CbAssembly *as);
/* Its code that lies outside the main line. */
void cb_jit_transfer_aside(CbAssembly *as);
void cb_jit_open_window(CbAssembly *as, guint window);
