/* What the expressions of cb-operations.def call. */
#pragma once

#include <tgmath.h>

#include "blocks/language/cb-builtin.h"
#include "runtime/sim/code/cb-scalar.h"

/* A function of one number ignores `b`. Tests such as isnan() give 0 or 1. */
float cb_math_f32(CbBuiltinId function, float a, float b);
double cb_math_f64(CbBuiltinId function, double a, double b);
/* __popc() and its kin. */
gint32 cb_math_bits(CbBuiltinId function, guint64 bits);

static inline gboolean cb_product_overflows32(gint32 a, gint32 b) {
  /* Vectors multiply floats faster than they widen integers. The float is near enough to the true
   * product to show whether the wrapped one lost a multiple of 2^32. */
  return fabsf((float)a * (float)b - (float)(gint32)((guint32)a * (guint32)b)) > 0x1p31F;
}

static inline gboolean cb_product_overflows64(gint64 a, gint64 b) {
  gint64 product;
  return __builtin_mul_overflow(a, b, &product);
}
