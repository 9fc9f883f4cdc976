/* C's literals and arithmetic, for constants. */
#include "blocks/types/cb-value.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static CbValue integer_of(CbTypeKind kind, gint64 integer) {
  return (CbValue){.type = cb_type_basic(kind), .integer = integer};
}

/* Keeps the bits that `type` holds. */
static gint64 wrap(guint64 bits, const CbType *type) {
  guint spare = 64 - 8 * (guint)type->size;
  return cb_type_is_unsigned(type) ? (gint64)(bits << spare >> spare)
                                   : (gint64)(bits << spare) >> spare;
}

static gboolean parse_character(const char *text, CbValue *value) {
  gsize length = strlen(text);
  if (length < 3 || text[length - 1] != '\'')
    return FALSE;
  static const char escapes[] = "n\nt\tr\ra\ab\bf\fv\v\\\\''\"\"";
  const char *end = text + 2;
  guint64 code = (guchar)text[1];
  if (code == '\\' && (g_ascii_isdigit(text[2]) || text[2] == 'x')) {
    gboolean hex = text[2] == 'x';
    if (!g_ascii_isxdigit(text[2 + hex]))
      return FALSE;
    code = g_ascii_strtoull(text + 2 + hex, (char **)&end, hex ? 16 : 8);
  } else if (code == '\\') {
    const char *escape = strchr(escapes, text[2]);
    if (escape == NULL || (escape - escapes) % 2 != 0)
      return FALSE;
    code = (guchar)escape[1];
    end++;
  } else if (!g_ascii_isprint(code) || code == '\'') {
    return FALSE;
  }
  *value = integer_of(CB_TYPE_CHAR, (gint8)code);
  return end == text + length - 1 && length <= sizeof "'\\xff'" - 1 && code <= G_MAXUINT8;
}

static gboolean parse_real(const char *text, CbValue *value) {
  char *end = NULL;
  double real = g_ascii_strtod(text, &end);
  gboolean is_float = g_ascii_tolower(*end) == 'f';
  *value = (CbValue){.type = cb_type_basic(is_float ? CB_TYPE_FLOAT : CB_TYPE_DOUBLE),
                     .real = is_float ? (float)real : real};
  return end != text && end[is_float] == '\0' && isfinite(value->real);
}

static gboolean parse_integer(const char *text, CbValue *value) {
  static const char *const suffixes[] = {"", "u", "l", "ul", "ll", "ull",
                                         "", "",  "",  "lu", "",   "llu"};
  char *end = NULL;
  errno = 0;
  guint64 bits = g_ascii_strtoull(text, &end, 0);
  guint suffix = 0;
  while (suffix < G_N_ELEMENTS(suffixes) && g_ascii_strcasecmp(end, suffixes[suffix]) != 0)
    suffix++;
  if (errno != 0 || suffix == G_N_ELEMENTS(suffixes) || strstr(end, "lL") || strstr(end, "Ll"))
    return FALSE;
  /* The first type that holds it, from the one that the suffix names. */
  gboolean is_unsigned = suffix % 2 == 1;
  gboolean may_be_unsigned = is_unsigned || text[0] == '0';
  for (CbTypeKind kind = CB_TYPE_INT + suffix % 6; kind <= CB_TYPE_ULLONG; kind++) {
    const CbType *type = cb_type_basic(kind);
    gboolean allowed =
        cb_type_is_unsigned(type) ? may_be_unsigned : !is_unsigned && (gint64)bits >= 0;
    if (allowed && wrap(bits, type) == (gint64)bits) {
      *value = integer_of(kind, (gint64)bits);
      return TRUE;
    }
  }
  return FALSE;
}

gboolean cb_value_parse(const char *text, CbValue *value) {
  if (text[0] == '\'')
    return parse_character(text, value);
  gboolean negative = text[0] == '-';
  text += negative;
  if (!g_ascii_isdigit(text[0]) && text[0] != '.')
    return FALSE;
  gboolean hex = text[0] == '0' && g_ascii_tolower(text[1]) == 'x';
  gboolean real = strpbrk(text, hex ? "pP" : ".eE") != NULL;
  if (!(real ? parse_real(text, value) : parse_integer(text, value)))
    return FALSE;
  return !negative || cb_value_unary(CB_OPERATOR_NEGATE, *value, value);
}

gboolean cb_value_is_true(CbValue value) {
  return cb_type_is_floating(value.type) ? value.real != 0 : value.integer != 0;
}

static guint64 truncate_real(double real) {
  if (real >= 0x1p63)
    return real < 0x1p64 ? (guint64)real : G_MAXUINT64;
  return real > -0x1p63 ? (guint64)(gint64)real : (guint64)G_MININT64;
}

CbValue cb_value_convert(CbValue value, const CbType *type) {
  gboolean was_real = cb_type_is_floating(value.type);
  gboolean was_unsigned = cb_type_is_unsigned(value.type);
  CbValue result = {.type = type->unqualified};
  if (type->kind == CB_TYPE_BOOL)
    result.integer = cb_value_is_true(value);
  else if (!cb_type_is_floating(type))
    result.integer = wrap(was_real ? truncate_real(value.real) : (guint64)value.integer, type);
  else if (type->kind == CB_TYPE_FLOAT)
    result.real = was_real       ? (float)value.real
                  : was_unsigned ? (float)(guint64)value.integer
                                 : (float)value.integer;
  else
    result.real = was_real       ? value.real
                  : was_unsigned ? (double)(guint64)value.integer
                                 : (double)value.integer;
  return result;
}

gboolean cb_value_unary(CbOperator op, CbValue operand, CbValue *result) {
  if (op == CB_OPERATOR_NOT) {
    *result = integer_of(CB_TYPE_BOOL, !cb_value_is_true(operand));
    return TRUE;
  }
  *result = cb_value_convert(operand, cb_type_promote(operand.type));
  if (cb_type_is_floating(operand.type)) {
    result->real = -result->real;
    return op == CB_OPERATOR_NEGATE;
  }
  if (op == CB_OPERATOR_NEGATE)
    return cb_value_binary(CB_OPERATOR_SUBTRACT, integer_of(CB_TYPE_INT, 0), *result, result);
  result->integer = wrap(~(guint64)result->integer, result->type);
  return TRUE;
}

#define COMPARE(op, a, b)                                                                          \
  ((op) == CB_OPERATOR_LESS            ? (a) < (b)                                                 \
   : (op) == CB_OPERATOR_LESS_EQUAL    ? (a) <= (b)                                                \
   : (op) == CB_OPERATOR_GREATER       ? (a) > (b)                                                 \
   : (op) == CB_OPERATOR_GREATER_EQUAL ? (a) >= (b)                                                \
   : (op) == CB_OPERATOR_EQUAL         ? (a) == (b)                                                \
                                       : (a) != (b))

static gboolean compare(CbOperator op, CbValue left, CbValue right) {
  if (cb_type_is_floating(left.type))
    return COMPARE(op, left.real, right.real);
  if (cb_type_is_unsigned(left.type))
    return COMPARE(op, (guint64)left.integer, (guint64)right.integer);
  return COMPARE(op, left.integer, right.integer);
}

static gboolean compute_real(CbOperator op, CbValue left, CbValue right, CbValue *result) {
  CbValue wide = {.type = cb_type_basic(CB_TYPE_DOUBLE)};
  wide.real = op == CB_OPERATOR_ADD        ? left.real + right.real
              : op == CB_OPERATOR_SUBTRACT ? left.real - right.real
              : op == CB_OPERATOR_MULTIPLY ? left.real * right.real
              : op == CB_OPERATOR_DIVIDE   ? left.real / right.real
                                           : NAN;
  *result = cb_value_convert(wide, left.type);
  return isfinite(result->real);
}

/* Wide enough to hold any operand exactly, whatever its sign. */
__extension__ typedef __int128 Wide;

static Wide widen(CbValue value) {
  return cb_type_is_unsigned(value.type) ? (Wide)(guint64)value.integer : value.integer;
}

static gboolean compute_exact(CbOperator op, Wide a, Wide b, Wide *exact) {
  switch (op) {
  case CB_OPERATOR_ADD:
    *exact = a + b;
    return TRUE;
  case CB_OPERATOR_SUBTRACT:
    *exact = a - b;
    return TRUE;
  case CB_OPERATOR_MULTIPLY:
    (void)__builtin_mul_overflow(a, b, exact);
    return TRUE;
  case CB_OPERATOR_DIVIDE:
    *exact = b != 0 ? a / b : 0;
    return b != 0;
  case CB_OPERATOR_REMAINDER:
    *exact = b != 0 ? a % b : 0;
    return b != 0;
  case CB_OPERATOR_BIT_AND:
    *exact = a & b;
    return TRUE;
  case CB_OPERATOR_BIT_OR:
    *exact = a | b;
    return TRUE;
  case CB_OPERATOR_BIT_XOR:
    *exact = a ^ b;
    return TRUE;
  default:
    return FALSE;
  }
}

static gboolean shift(CbOperator op, CbValue left, CbValue right, CbValue *result) {
  if (!cb_type_is_integer(left.type) || !cb_type_is_integer(right.type))
    return FALSE;
  *result = cb_value_convert(left, cb_type_promote(left.type));
  if ((guint64)right.integer >= 8 * result->type->size)
    return FALSE;
  result->integer = op == CB_OPERATOR_SHIFT_LEFT
                        ? wrap((guint64)result->integer << right.integer, result->type)
                        : (gint64)(widen(*result) >> right.integer);
  return TRUE;
}

gboolean cb_value_binary(CbOperator op, CbValue left, CbValue right, CbValue *result) {
  if (cb_operator_is_shift(op))
    return shift(op, left, right, result);
  if (cb_operator_is_logical(op)) {
    gboolean a = cb_value_is_true(left), b = cb_value_is_true(right);
    *result = integer_of(CB_TYPE_BOOL, op == CB_OPERATOR_AND ? a && b : a || b);
    return TRUE;
  }
  const CbType *type = cb_type_common(left.type, right.type);
  left = cb_value_convert(left, type);
  right = cb_value_convert(right, type);
  if (cb_operator_is_comparison(op)) {
    *result = integer_of(CB_TYPE_BOOL, compare(op, left, right));
    return TRUE;
  }
  if (cb_type_is_floating(type))
    return compute_real(op, left, right, result);
  Wide exact = 0;
  if (!compute_exact(op, widen(left), widen(right), &exact))
    return FALSE;
  *result = (CbValue){.type = type, .integer = wrap((guint64)exact, type)};
  return cb_type_is_unsigned(type) || result->integer == exact;
}
