/* The patterns of operations. Each does the ordinary case, and leaves whatever
 * cb-operations.def might treat specially. */
#include "runtime/sim/jit/cb-jit-private.h"

typedef void (*Pattern)(CbAssembly *as, CbScalar scalar, guint opcode);

static gboolean is_signed(CbScalar scalar) {
  return scalar == CB_SCALAR_I32 || scalar == CB_SCALAR_I64;
}

CbX86Operand cb_jit_source(const CbAssembly *as, CbRegister r, CbScalar scalar) {
  for (guint number = 0; r != 0 && number < CB_N_X86_REGISTERS; number++)
    if (as->copies[cb_scalar_is_float(scalar)][number] == r)
      return REGISTER(number);
  return cb_jit_word(r);
}

void cb_jit_fetch(CbAssembly *as, guint to, CbRegister r, CbScalar scalar) {
  CbX86Operand from = cb_jit_source(as, r, scalar);
  if (!cb_scalar_is_float(scalar))
    EMIT(X86_LOAD, 8, to, from);
  else
    EMIT(from.in_memory ? X86_FLOAD + cb_jit_precision(scalar) : X86_FMOVE, 4, to, from);
}

void cb_jit_put(CbAssembly *as, CbScalar scalar) {
  CbX86Operand copy = cb_jit_source(as, as->in->d, scalar);
  gboolean is_float = cb_scalar_is_float(scalar);
  /* A whole word even for a float: reading more than was just stored is slow. */
  EMIT(is_float ? X86_FSTORE + X86_DOUBLE : X86_STORE, is_float ? 4 : 8, RAX,
       cb_jit_word(as->in->d));
  if (!copy.in_memory)
    EMIT(is_float ? X86_FMOVE : X86_LOAD, is_float ? 4 : 8, copy.base, REGISTER(RAX));
}

void cb_jit_leave_if(CbAssembly *as, CbX86Condition condition) {
  cb_x86_jump(&as->x86, condition, cb_jit_label(as->pc, CB_LABEL_LEAVE));
}

void cb_jit_extend(CbAssembly *as, CbScalar scalar, CbX86Operand from) {
  static const CbX86Opcode opcodes[] = {
      [CB_SCALAR_I32] = X86_EXTEND_I32, [CB_SCALAR_U32] = X86_LOAD,
      [CB_SCALAR_I64] = X86_LOAD,       [CB_SCALAR_U64] = X86_LOAD,
      [CB_SCALAR_I8] = X86_EXTEND_I8,   [CB_SCALAR_U8] = X86_EXTEND_U8,
      [CB_SCALAR_I16] = X86_EXTEND_I16, [CB_SCALAR_U16] = X86_EXTEND_U16};
  EMIT(opcodes[scalar], scalar == CB_SCALAR_U32 ? 4 : 8, RAX, from);
}

/* After an operation on RAX at the scalar's own size, which leaves an unsigned one right. */
static void put_result(CbAssembly *as, CbScalar scalar) {
  if (scalar == CB_SCALAR_I32)
    cb_jit_extend(as, scalar, REGISTER(RAX));
  cb_jit_put(as, scalar);
}

static void check_overflow(CbAssembly *as, CbScalar scalar) {
  if (as->checks && is_signed(scalar))
    cb_jit_leave_if(as, X86_OVERFLOW);
}

static void bitwise(CbAssembly *as, CbScalar scalar, guint opcode) {
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT(opcode, 8, RAX, cb_jit_source(as, as->in->b, scalar));
  cb_jit_put(as, scalar);
}

static void arithmetic(CbAssembly *as, CbScalar scalar, guint opcode) {
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT(opcode, cb_scalar_size(scalar), RAX, cb_jit_source(as, as->in->b, scalar));
  check_overflow(as, scalar);
  put_result(as, scalar);
}

static void unary(CbAssembly *as, CbScalar scalar, guint opcode) {
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT(opcode, cb_scalar_size(scalar), 0, REGISTER(RAX));
  if (opcode == X86_NEG)
    check_overflow(as, scalar);
  put_result(as, scalar);
}

static void absolute(CbAssembly *as, CbScalar scalar, guint opcode) {
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT(opcode, cb_scalar_size(scalar), 0, REGISTER(RAX));
  cb_jit_leave_if(as, X86_OVERFLOW);
  EMIT(X86_CMOV + X86_NEGATIVE, cb_scalar_size(scalar), RAX, cb_jit_source(as, as->in->a, scalar));
  cb_jit_put(as, scalar);
}

/* `result` is RAX for the quotient, and RDX for the remainder. */
static void divide(CbAssembly *as, CbScalar scalar, guint result) {
  guint size = cb_scalar_size(scalar);
  cb_jit_fetch(as, RCX, as->in->b, scalar);
  EMIT(X86_LEA, 8, RAX, cb_x86_at(RCX, 1));
  EMIT_WITH(X86_CMP_CONSTANT, 8, 0, REGISTER(RAX), 1);
  cb_jit_leave_if(as, X86_BELOW_EQUAL); /* by 0 or -1 */
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT(X86_LOAD, 8, RDX, REGISTER(RAX));
  if (is_signed(scalar))
    EMIT_WITH(X86_SAR_CONSTANT, 8, 0, REGISTER(RDX), 63);
  else
    EMIT(X86_XOR, 4, RDX, REGISTER(RDX));
  EMIT(is_signed(scalar) ? X86_IDIV : X86_DIV, size, 0, REGISTER(RCX));
  cb_jit_extend(as, scalar, REGISTER(result));
  cb_jit_put(as, scalar);
}

static void shift(CbAssembly *as, CbScalar scalar, guint opcode) {
  cb_jit_fetch(as, RCX, as->in->b, scalar);
  EMIT_WITH(X86_CMP_CONSTANT, 8, 0, REGISTER(RCX), 8 * (gint32)cb_scalar_size(scalar));
  cb_jit_leave_if(as, X86_ABOVE_EQUAL);
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT(opcode == X86_SHR && is_signed(scalar) ? X86_SAR : opcode, cb_scalar_size(scalar), 0,
       REGISTER(RAX));
  put_result(as, scalar);
}

static void extreme(CbAssembly *as, CbScalar scalar, guint is_maximum) {
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT(X86_CMP, 8, RAX, cb_jit_source(as, as->in->b, scalar));
  EMIT(X86_CMOV + ((is_signed(scalar) ? X86_LESS : X86_BELOW) ^ !is_maximum), 8, RAX,
       cb_jit_source(as, as->in->b, scalar));
  cb_jit_put(as, scalar);
}

static void float_arithmetic(CbAssembly *as, CbScalar scalar, guint opcode) {
  cb_jit_fetch(as, 0, as->in->a, scalar);
  EMIT(opcode + cb_jit_precision(scalar), 4, 0,
       opcode == X86_FSQRT ? REGISTER(0) : cb_jit_source(as, as->in->b, scalar));
  cb_jit_put(as, scalar);
}

/* Afterwards X86_NOT_EQUAL holds if the predicate does. */
static void compare_floats(CbAssembly *as, CbScalar scalar, CbRegister a,
                           CbX86Predicate predicate) {
  cb_jit_fetch(as, 0, a, scalar);
  EMIT_WITH(X86_FCOMPARE + cb_jit_precision(scalar), 4, 0, cb_jit_source(as, as->in->b, scalar),
            predicate);
  EMIT(X86_BITS_FROM_FLOAT, 4, 0, REGISTER(RAX));
  EMIT(X86_TEST, 4, RAX, REGISTER(RAX));
}

static void float_extreme(CbAssembly *as, CbScalar scalar, guint opcode) {
  compare_floats(as, scalar, as->in->b, X86_IS_UNORDERED);
  cb_jit_leave_if(as, X86_NOT_EQUAL);
  float_arithmetic(as, scalar, opcode);
}

static void change_sign(CbAssembly *as, CbScalar scalar, guint opcode) {
  EMIT(X86_LOAD, 8, RAX, cb_jit_word(as->in->a));
  EMIT_WITH(opcode, 8, 0, REGISTER(RAX), 8 * (gint32)cb_scalar_size(scalar) - 1);
  EMIT(X86_BITS_TO_FLOAT, 8, 0, REGISTER(RAX));
  cb_jit_put(as, scalar);
}

static void float_to_integer(CbAssembly *as, CbScalar from, CbScalar to) {
  EMIT(X86_TO_INTEGER + cb_jit_precision(from), 8, RCX, cb_jit_source(as, as->in->a, from));
  cb_jit_extend(as, to, REGISTER(RCX));
  if (cb_scalar_is_wide(to)) {
    /* What does not fit becomes the least integer, which overflows when 1 is taken from it. */
    EMIT_WITH(X86_CMP_CONSTANT, 8, 0, REGISTER(RAX), is_signed(to));
    cb_jit_leave_if(as, is_signed(to) ? X86_OVERFLOW : X86_LESS);
  } else {
    EMIT(X86_CMP, 8, RAX, REGISTER(RCX));
    cb_jit_leave_if(as, X86_NOT_EQUAL);
  }
}

static void integer_to_float(CbAssembly *as, CbScalar from, CbScalar to) {
  cb_jit_fetch(as, RAX, as->in->a, from);
  if (from == CB_SCALAR_U64) {
    EMIT(X86_TEST, 8, RAX, REGISTER(RAX));
    cb_jit_leave_if(as, X86_NEGATIVE);
  }
  EMIT(X86_FXOR, 4, 0, REGISTER(0));
  EMIT(X86_FROM_INTEGER + cb_jit_precision(to), 8, 0, REGISTER(RAX));
}

static void convert(CbAssembly *as, CbScalar from, guint to) {
  if (cb_scalar_is_float(from) && cb_scalar_is_float(to)) {
    cb_jit_fetch(as, 0, as->in->a, from);
    if (from != to)
      EMIT(X86_TO_OTHER_FLOAT + cb_jit_precision(from), 4, 0, REGISTER(0));
  } else if (cb_scalar_is_float(from)) {
    float_to_integer(as, from, to);
  } else if (cb_scalar_is_float(to)) {
    integer_to_float(as, from, to);
  } else {
    cb_jit_extend(as, to, cb_jit_source(as, as->in->a, from));
  }
  cb_jit_put(as, to);
}

void cb_jit_combine(CbAssembly *as, CbRegister base, CbRegister index, gint32 y) {
  guint32 scale = (guint32)as->in->x;
  gboolean is_shift = scale > 0 && scale <= sizeof(CbWord) && (scale & (scale - 1)) == 0;
  CbX86Operand from = cb_jit_source(as, index, CB_SCALAR_I64);
  CbX86Operand sum = cb_x86_element(RAX, is_shift && !from.in_memory ? from.base : RCX,
                                    is_shift ? (guint)g_bit_nth_lsf(scale, -1) : 0);
  cb_jit_fetch(as, RAX, base, CB_SCALAR_U64);
  if (!is_shift)
    EMIT_WITH(X86_IMUL_CONSTANT, 8, RCX, from, as->in->x);
  else if (from.in_memory)
    EMIT(X86_LOAD, 8, RCX, from);
  sum.offset = y;
  EMIT(X86_LEA, 8, RAX, sum);
}

static void offset(CbAssembly *as, G_GNUC_UNUSED CbScalar scalar, G_GNUC_UNUSED guint opcode) {
  cb_jit_combine(as, as->in->a, as->in->b, 0);
  cb_jit_put(as, CB_SCALAR_U64);
}

static void flatten(CbAssembly *as, CbScalar scalar, G_GNUC_UNUSED guint opcode) {
  cb_jit_combine(as, as->in->b, as->in->a, 0);
  put_result(as, scalar);
}

static void check(CbAssembly *as, CbScalar scalar, guint fails) {
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT_WITH(X86_CMP_CONSTANT, 8, 0, REGISTER(RAX), as->in->x);
  cb_jit_leave_if(as, fails);
  cb_jit_put(as, scalar);
}

CbX86Condition cb_jit_compare(CbAssembly *as, guint comparison) {
  static const CbX86Predicate predicates[] = {X86_IS_LESS, X86_IS_LESS_EQUAL, X86_IS_EQUAL};
  static const CbX86Condition conditions[2][3] = {{X86_BELOW, X86_BELOW_EQUAL, X86_EQUAL},
                                                  {X86_LESS, X86_LESS_EQUAL, X86_EQUAL}};
  guint relation = comparison / CB_N_REGISTER_SCALARS;
  CbScalar scalar = comparison % CB_N_REGISTER_SCALARS;
  if (cb_scalar_is_float(scalar)) {
    compare_floats(as, scalar, as->in->a, predicates[relation]);
    return X86_NOT_EQUAL ^ !as->in->sense;
  }
  cb_jit_fetch(as, RAX, as->in->a, scalar);
  EMIT(X86_CMP, cb_scalar_size(scalar), RAX, cb_jit_source(as, as->in->b, scalar));
  return conditions[is_signed(scalar)][relation] ^ !as->in->sense;
}

static void test(CbAssembly *as, guint comparison) {
  EMIT(X86_SET + cb_jit_compare(as, comparison), 4, 0, REGISTER(RAX));
  cb_jit_extend(as, CB_SCALAR_U8, REGISTER(RAX));
  cb_jit_put(as, CB_SCALAR_I32);
}

#define ONE(name, T, pattern, detail) [CB_OPCODE_##name##_##T] = {pattern, CB_SCALAR_##T, detail}
#define INTEGERS(name, ...)                                                                        \
  ONE(name, I32, __VA_ARGS__), ONE(name, U32, __VA_ARGS__), ONE(name, I64, __VA_ARGS__),           \
      ONE(name, U64, __VA_ARGS__)
#define FLOATS(name, ...) ONE(name, F32, __VA_ARGS__), ONE(name, F64, __VA_ARGS__)
#define CONVERSIONS(T)                                                                             \
  INTEGERS(CONVERT_##T, convert, CB_SCALAR_##T), FLOATS(CONVERT_##T, convert, CB_SCALAR_##T)
#define NARROW(T) [CB_OPCODE_NARROW_##T] = {convert, CB_SCALAR_I32, CB_SCALAR_##T}

/* clang-format off */
static const struct {
  Pattern pattern;
  CbScalar scalar;
  guint detail;
} patterns[CB_FIRST_TEST] = {
    INTEGERS(ADD, arithmetic, X86_ADD),       FLOATS(ADD, float_arithmetic, X86_FADD),
    INTEGERS(SUBTRACT, arithmetic, X86_SUB),  FLOATS(SUBTRACT, float_arithmetic, X86_FSUB),
    INTEGERS(MULTIPLY, arithmetic, X86_IMUL), FLOATS(MULTIPLY, float_arithmetic, X86_FMUL),
    INTEGERS(DIVIDE, divide, RAX),            FLOATS(DIVIDE, float_arithmetic, X86_FDIV),
    INTEGERS(REMAINDER, divide, RDX),         FLOATS(SQRT, float_arithmetic, X86_FSQRT),
    INTEGERS(NEGATE, unary, X86_NEG),         FLOATS(NEGATE, change_sign, X86_FLIP_BIT),
    INTEGERS(MIN, extreme, FALSE),            FLOATS(MIN, float_extreme, X86_FMIN),
    INTEGERS(MAX, extreme, TRUE),             FLOATS(MAX, float_extreme, X86_FMAX),
    ONE(ABS, I32, absolute, X86_NEG),         FLOATS(ABS, change_sign, X86_CLEAR_BIT),
    INTEGERS(BIT_AND, bitwise, X86_AND),      INTEGERS(BIT_OR, bitwise, X86_OR),
    INTEGERS(BIT_XOR, bitwise, X86_XOR),      INTEGERS(COMPLEMENT, unary, X86_NOT),
    INTEGERS(SHIFT_LEFT, shift, X86_SHL),     INTEGERS(SHIFT_RIGHT, shift, X86_SHR),
    INTEGERS(OFFSET, offset, 0),              ONE(FLATTEN, I32, flatten, 0),
    INTEGERS(WITHIN, check, X86_ABOVE_EQUAL), ONE(REQUIRE, I32, check, X86_EQUAL),
    CONVERSIONS(I32), CONVERSIONS(U32), CONVERSIONS(I64), CONVERSIONS(U64),
    CONVERSIONS(F32), CONVERSIONS(F64), NARROW(I8), NARROW(U8), NARROW(I16), NARROW(U16),
};
/* clang-format on */

gboolean cb_jit_operation(CbAssembly *as) {
  CbOpcode opcode = as->in->opcode;
  if (opcode >= CB_FIRST_TEST && opcode < CB_FIRST_BRANCH)
    test(as, opcode - CB_FIRST_TEST);
  else if (opcode < CB_FIRST_TEST && patterns[opcode].pattern != NULL)
    patterns[opcode].pattern(as, patterns[opcode].scalar, patterns[opcode].detail);
  else
    return FALSE;
  return TRUE;
}
