/* Just enough of an x86-64 assembler: ModRM instructions, constants, and jumps to labels. */
#pragma once

#include <glib.h>

typedef enum {
  RAX,
  RCX,
  RDX,
  RBX,
  RSP,
  RBP,
  RSI,
  RDI,
  R8,
  R9,
  R10,
  R11,
  R12,
  R13,
  R14,
  R15
} CbX86Register;

/* A prefix or none, 0x0f or not, and the opcode. Where the manual writes /n, X86_DIGIT has the n.
 */
#define X86_DIGIT(n) ((n) << 24)
typedef enum {
  X86_ADD = 0x03,
  X86_OR = 0x0b,
  X86_AND = 0x23,
  X86_SUB = 0x2b,
  X86_XOR = 0x33,
  X86_CMP = 0x3b,
  X86_CMP_MEMORY = 0x39, /* these four have a byte form */
  X86_TEST = 0x85,
  X86_STORE = 0x89,
  X86_LOAD = 0x8b,
  X86_EXTEND_I32 = 0x63,
  X86_EXTEND_I8 = 0x0fbe,
  X86_EXTEND_U8 = 0x0fb6,
  X86_EXTEND_I16 = 0x0fbf,
  X86_EXTEND_U16 = 0x0fb7,
  X86_LEA = 0x8d,
  X86_IMUL = 0x0faf,
  X86_IMUL_CONSTANT = 0x69,
  X86_CMOV = 0x0f40, /* plus a condition */
  X86_SET = 0x0f90,
  X86_NOT = 0xf7 | X86_DIGIT(2),
  X86_NEG = 0xf7 | X86_DIGIT(3),
  X86_DIV = 0xf7 | X86_DIGIT(6),
  X86_IDIV = 0xf7 | X86_DIGIT(7),
  X86_SHL = 0xd3 | X86_DIGIT(4), /* by cl */
  X86_SHR = 0xd3 | X86_DIGIT(5),
  X86_SAR = 0xd3 | X86_DIGIT(7),
  X86_JMP = 0xff | X86_DIGIT(4),
  X86_PUSH = 0xff | X86_DIGIT(6),
  X86_POP = 0x8f,
  /* With a constant. */
  X86_ADD_CONSTANT = 0x81,
  X86_SUB_CONSTANT = 0x81 | X86_DIGIT(5),
  X86_CMP_CONSTANT = 0x81 | X86_DIGIT(7),
  X86_SHR_CONSTANT = 0xc1 | X86_DIGIT(5),
  X86_SAR_CONSTANT = 0xc1 | X86_DIGIT(7),
  X86_CLEAR_BIT = 0x0fba | X86_DIGIT(6),
  X86_FLIP_BIT = 0x0fba | X86_DIGIT(7),
  /* Floats. Those up to the comparison need X86_SINGLE or X86_DOUBLE added. */
  X86_SINGLE = 0xf30000,
  X86_DOUBLE = 0xf20000,
  X86_FLOAD = 0x0f10,
  X86_FSTORE = 0x0f11,
  X86_FROM_INTEGER = 0x0f2a,
  X86_TO_INTEGER = 0x0f2c,
  X86_FSQRT = 0x0f51,
  X86_FADD = 0x0f58,
  X86_FMUL = 0x0f59,
  X86_TO_OTHER_FLOAT = 0x0f5a,
  X86_FSUB = 0x0f5c,
  X86_FMIN = 0x0f5d,
  X86_FDIV = 0x0f5e,
  X86_FMAX = 0x0f5f,
  X86_FCOMPARE = 0x0fc2, /* with a CbX86Predicate */
  X86_FMOVE = 0x0f28,
  X86_FXOR = 0x0f57,
  X86_BITS_TO_FLOAT = 0x660f6e,
  X86_BITS_FROM_FLOAT = 0x660f7e,
} CbX86Opcode;

typedef enum { X86_IS_EQUAL, X86_IS_LESS, X86_IS_LESS_EQUAL, X86_IS_UNORDERED } CbX86Predicate;

/* The lowest bit reverses one. */
typedef enum {
  X86_OVERFLOW = 0,
  X86_BELOW = 2,
  X86_ABOVE_EQUAL = 3,
  X86_EQUAL = 4,
  X86_NOT_EQUAL = 5,
  X86_BELOW_EQUAL = 6,
  X86_ABOVE = 7,
  X86_NEGATIVE = 8,
  X86_LESS = 12,
  X86_LESS_EQUAL = 14,
  X86_GREATER = 15,
  X86_ALWAYS,
} CbX86Condition;

/* A register, or the memory at base + index * 2^shift + offset. An index of RSP is none. */
typedef struct {
  gboolean in_memory;
  guint base, index, shift;
  gint32 offset;
} CbX86Operand;

static inline CbX86Operand cb_x86_register(guint number) { return (CbX86Operand){.base = number}; }

static inline CbX86Operand cb_x86_at(CbX86Register base, gint32 offset) {
  return (CbX86Operand){TRUE, base, RSP, .offset = offset};
}

static inline CbX86Operand cb_x86_element(CbX86Register base, CbX86Register index, guint shift) {
  return (CbX86Operand){TRUE, base, index, .shift = shift};
}

typedef struct {
  GByteArray *bytes;
  GArray *labels; /* of guint: where each stands */
  GArray *jumps;  /* of guint: where a label's number waits to become a distance */
} CbX86;

/* Labels are numbered from 0. */
void cb_x86_init(CbX86 *x86, guint n_labels);
void cb_x86_clear(CbX86 *x86);

/* `size` is that of the integer operands: 1, 2, 4 or 8. */
void cb_x86_emit(CbX86 *x86, guint opcode, guint size, guint reg, CbX86Operand operand);
void cb_x86_emit_with(CbX86 *x86, guint opcode, guint size, guint reg, CbX86Operand operand,
                      gint32 constant);
void cb_x86_set(CbX86 *x86, CbX86Register reg, guint64 constant);
void cb_x86_return(CbX86 *x86);
void cb_x86_jump(CbX86 *x86, CbX86Condition condition, guint label);
guint cb_x86_add_label(CbX86 *x86);
void cb_x86_label(CbX86 *x86, guint label);
/* Copies the finished code to pages that can be run but not written. NULL if the system refuses. */
guint8 *cb_x86_map(CbX86 *x86);
