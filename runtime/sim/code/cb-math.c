/* The mathematical built-ins that the C library computes. */
#include "runtime/sim/code/cb-math.h"

#define FUNCTIONS(X)                                                                               \
  X(CBRT, cbrt(a))                                                                                 \
  X(EXP, exp(a))                                                                                   \
  X(EXP2, exp2(a))                                                                                 \
  X(EXPM1, expm1(a))                                                                               \
  X(LOG, log(a))                                                                                   \
  X(LOG2, log2(a))                                                                                 \
  X(LOG10, log10(a))                                                                               \
  X(LOG1P, log1p(a))                                                                               \
  X(SIN, sin(a))                                                                                   \
  X(COS, cos(a))                                                                                   \
  X(TAN, tan(a))                                                                                   \
  X(ASIN, asin(a))                                                                                 \
  X(ACOS, acos(a))                                                                                 \
  X(ATAN, atan(a))                                                                                 \
  X(SINH, sinh(a))                                                                                 \
  X(COSH, cosh(a))                                                                                 \
  X(TANH, tanh(a))                                                                                 \
  X(ERF, erf(a))                                                                                   \
  X(ERFC, erfc(a))                                                                                 \
  X(CEIL, ceil(a))                                                                                 \
  X(ROUND, round(a))                                                                               \
  X(TRUNC, trunc(a))                                                                               \
  X(RINT, rint(a))                                                                                 \
  X(POW, pow(a, b))                                                                                \
  X(ATAN2, atan2(a, b))                                                                            \
  X(FMOD, fmod(a, b))                                                                              \
  X(HYPOT, hypot(a, b))                                                                            \
  X(COPYSIGN, copysign(a, b))                                                                      \
  X(ISNAN, isnan(a) != 0)                                                                          \
  X(ISINF, isinf(a) != 0)                                                                          \
  X(ISFINITE, isfinite(a) != 0)                                                                    \
  X(FAST_EXP, exp(a))                                                                              \
  X(FAST_LOG, log(a))                                                                              \
  X(FAST_SIN, sin(a))                                                                              \
  X(FAST_COS, cos(a))                                                                              \
  X(FAST_POW, pow(a, b))                                                                           \
  X(SATURATE, a > 1 ? 1 : fmax(a, 0.0F))

#define CASE(id, value)                                                                            \
  case CB_BUILTIN_##id:                                                                            \
    return value;

#define DEFINE_MATH(name, T)                                                                       \
  T name(CbBuiltinId function, T a, T b) {                                                         \
    switch (function) {                                                                            \
      FUNCTIONS(CASE)                                                                              \
    default:                                                                                       \
      g_assert_not_reached();                                                                      \
    }                                                                                              \
  }

DEFINE_MATH(cb_math_f32, float)
DEFINE_MATH(cb_math_f64, double)

static guint32 reverse_bits(guint32 bits) {
  guint32 reversed = 0;
  for (guint i = 0; i < 32; i++)
    reversed = reversed << 1 | (bits >> i & 1);
  return reversed;
}

gint32 cb_math_bits(CbBuiltinId function, guint64 bits) {
  guint32 low = (guint32)bits;
  switch (function) {
  case CB_BUILTIN_FFS:
    return __builtin_ffs((int)low);
  case CB_BUILTIN_CLZ:
    return low == 0 ? 32 : __builtin_clz(low);
  case CB_BUILTIN_BREV:
    return (gint32)reverse_bits(low);
  default:
    return __builtin_popcountll(bits);
  }
}
