/* Numbers that are known before the run, with C's arithmetic. */
#pragma once

#include "blocks/language/cb-op.h"
#include "blocks/types/cb-type.h"

typedef struct {
  const CbType *type;
  gint64 integer; /* sign- or zero-extended, as the type says */
  double real;    /* for float and double */
} CbValue;

/* Reads the text of a number block. As in C, 1.5 is a double and 1.5f a float. */
gboolean cb_value_parse(const char *text, CbValue *value);
CbValue cb_value_convert(CbValue value, const CbType *type);
gboolean cb_value_is_true(CbValue value);
/* FALSE where C leaves the result undefined: overflow, division by zero, too long a shift. */
gboolean cb_value_unary(CbOperator op, CbValue operand, CbValue *result);
gboolean cb_value_binary(CbOperator op, CbValue left, CbValue right, CbValue *result);
