/* Random values. Each knows a bound on its size, and is cut down before it could overflow or round.
 * C's order of evaluation is open, so no two random choices share an argument list. */
#include <string.h>

#include "tests/support/random/cb-generator.h"

/* What floating variables hold. Two such values multiply exactly in a float. */
enum { STORED_BITS = 9, STORED_FRACTION = 2, FLOAT_BITS = 23, DEPTH = 3 };

#define TEXT(...) cb_generator_text(generator, __VA_ARGS__)

static CbTerm random_floating(CbGenerator *generator, int depth);

const CbType *cb_random_type(CbGenerator *generator) {
  if (cb_roll(generator, 8) == 0)
    return cb_type_find(CB_PICK(generator, "size_t", "uint8_t", "int16_t", "int64_t", "uint32_t"));
  if (cb_roll(generator, 4) == 0)
    return cb_type_basic(CB_TYPE_INT);
  return cb_type_basic(CB_TYPE_BOOL + cb_roll(generator, CB_TYPE_DOUBLE - CB_TYPE_BOOL + 1));
}

/* Any value that a variable of the type may hold. */
static CbTerm term_of(const char *text, const CbType *type) {
  if (cb_type_is_floating(type))
    return (CbTerm){text, type, STORED_BITS, STORED_FRACTION};
  return (CbTerm){text, type, type->kind == CB_TYPE_BOOL ? 1 : 8 * (int)type->size, 0};
}

const char *cb_random_literal(CbGenerator *generator, const CbType *type) {
  if (type->kind == CB_TYPE_BOOL)
    return CB_PICK(generator, "true", "false");
  int whole = cb_roll(generator, 200) - (cb_type_is_unsigned(type) ? 0 : 80);
  if (!cb_type_is_floating(type))
    return TEXT("%d", whole);
  const char *fraction = CB_PICK(generator, "0", "25", "5", "75");
  return TEXT("%d.%s%s", whole, fraction, type->kind == CB_TYPE_FLOAT ? "f" : "");
}

const char *cb_place_with_indices(CbGenerator *generator, const CbPlace *place, int depth) {
  const char *text = place->text;
  for (const char *hole; (hole = strchr(text, '#')) != NULL;) {
    const char *index =
        depth > 0 && cb_roll(generator, 2)
            ? TEXT("%s & %d", cb_random_integer(generator, depth - 1).text, CB_RANDOM_LENGTH - 1)
            : TEXT("%d", cb_roll(generator, CB_RANDOM_LENGTH));
    text = TEXT("%.*s%s%s", (int)(hole - text), text, index, hole + 1);
  }
  return text;
}

static const CbPlace *random_place(CbGenerator *generator, gboolean floating) {
  for (int tries = 0; tries < 8 && generator->places->len > 0; tries++) {
    const CbPlace *place =
        &g_array_index(generator->places, CbPlace, cb_roll(generator, generator->places->len));
    if (cb_type_is_floating(place->type) == floating)
      return place;
  }
  return NULL;
}

/* An array of `type` that is in scope, or NULL. */
static const char *find_array(CbGenerator *generator, const CbType *type) {
  guint count = generator->places->len, start = cb_roll(generator, count + 1);
  for (guint i = 0; i < count; i++) {
    const CbPlace *place = &g_array_index(generator->places, CbPlace, (start + i) % count);
    if (cb_type_same(place->type, type) && g_str_has_suffix(place->text, "[#]")) {
      CbPlace row = {.text = TEXT("%.*s", (int)strlen(place->text) - 3, place->text)};
      return cb_place_with_indices(generator, &row, 0);
    }
  }
  return NULL;
}

static const char *value_for(CbGenerator *generator, const CbType *type, int depth);

/* Its text is NULL if no function fits. */
static CbTerm random_call(CbGenerator *generator, gboolean floating, int depth) {
  if (generator->callables->len == 0 || generator->loops > 1)
    return (CbTerm){0};
  const CbCallable *callable = &g_array_index(generator->callables, CbCallable,
                                              cb_roll(generator, generator->callables->len));
  const char *array = find_array(generator, callable->pointee);
  if (array == NULL || cb_type_is_floating(callable->result) != floating)
    return (CbTerm){0};
  const char *first = value_for(generator, callable->parameters[0], depth - 1);
  const char *second = value_for(generator, callable->parameters[1], depth - 1);
  return term_of(TEXT("%s(%s, %s, %s)", callable->name, array, first, second), callable->result);
}

static CbTerm random_leaf(CbGenerator *generator, gboolean floating, int depth) {
  CbTerm call = depth > 0 ? random_call(generator, floating, depth) : (CbTerm){0};
  if (call.text != NULL)
    return call;
  const CbPlace *place = cb_roll(generator, 5) > 0 ? random_place(generator, floating) : NULL;
  if (place != NULL)
    return term_of(cb_place_with_indices(generator, place, depth), place->type);
  if (floating) {
    const CbType *type = cb_type_basic(CB_TYPE_FLOAT + cb_roll(generator, 2));
    return term_of(TEXT("(%s)", cb_random_literal(generator, type)), type);
  }
  const char *text = CB_PICK(generator, "1", "7", "-3", "100", "'a'", "255u", "0x80000000", "40000",
                             "2147483647", "-5000000000ll", "0xfedcba9876543210ull", "12ul");
  CbValue value;
  cb_value_parse(text, &value);
  CbTerm term = term_of(TEXT("(%s)", text), value.type);
  term.bits = strlen(text) < 4 ? 7 : term.bits;
  return term;
}

/* Integers */

static CbTerm cast(CbGenerator *generator, CbTerm term, const CbType *type) {
  return term_of(TEXT("((%s)%s)", type->name, term.text), type);
}

static CbTerm narrowed(CbGenerator *generator, CbTerm term) {
  if (term.bits <= 9)
    return term;
  if (cb_roll(generator, 2))
    return cast(generator, term, cb_type_basic(CB_TYPE_CHAR + cb_roll(generator, 3)));
  return (CbTerm){TEXT("(%s %% 500)", term.text), cb_type_promote(term.type), 9, 0};
}

/* With the bound that its type sets, if it may wrap around. */
static CbTerm bounded(const char *text, const CbType *type, int bits) {
  return cb_type_is_unsigned(type) ? term_of(text, type) : (CbTerm){text, type, bits, 0};
}

static CbTerm integer_arithmetic(CbGenerator *generator, CbTerm left, CbTerm right) {
  const char *symbol = CB_PICK(generator, "+", "-", "*");
  for (;;) {
    const CbType *type = cb_type_common(left.type, right.type);
    int bits = *symbol == '*' ? left.bits + right.bits : MAX(left.bits, right.bits) + 1;
    if (cb_type_is_unsigned(type) || bits < 8 * (int)type->size - 1)
      return bounded(TEXT("(%s %s %s)", left.text, symbol, right.text), type, bits);
    if (left.bits > right.bits)
      left = narrowed(generator, left);
    else
      right = narrowed(generator, right);
  }
}

static CbTerm integer_division(CbGenerator *generator, CbTerm left, CbTerm right) {
  const char *symbol = CB_PICK(generator, "/", "%");
  const char *sign = CB_PICK(generator, "", "", "-");
  return bounded(TEXT("(%s %s %s((%s & 15) + 2))", left.text, symbol, sign, right.text),
                 cb_type_common(left.type, right.type), left.bits);
}

static CbTerm integer_shift(CbGenerator *generator, CbTerm left, CbTerm right) {
  const CbType *type = cb_type_promote(left.type);
  if (cb_roll(generator, 2))
    return bounded(TEXT("(%s >> (%s & 31))", left.text, right.text), type, left.bits);
  if (cb_type_is_unsigned(type))
    return term_of(TEXT("(%s << (%s & 31))", left.text, right.text), type);
  return bounded(TEXT("((%s & 255) << (%s & 7))", left.text, right.text), type, 15);
}

static CbTerm integer_pair(CbGenerator *generator, int depth) {
  CbTerm left = cb_random_integer(generator, depth - 1);
  CbTerm right = cb_random_integer(generator, depth - 1);
  const CbType *type = cb_type_common(left.type, right.type);
  int bits = MAX(left.bits, right.bits) + 1;
  switch (cb_roll(generator, 8)) {
  case 0:
    return integer_division(generator, left, right);
  case 1:
    return integer_shift(generator, left, right);
  case 2:
    return bounded(TEXT("(%s %s %s)", left.text, CB_PICK(generator, "&", "|", "^"), right.text),
                   type, bits);
  case 3:
    return bounded(TEXT("%s(%s, %s)", CB_PICK(generator, "min", "max"), left.text, right.text),
                   type, bits);
  case 4:
    return bounded(
        TEXT("(%s ? %s : %s)", cb_random_condition(generator, depth - 1), left.text, right.text),
        type, bits);
  default:
    return integer_arithmetic(generator, left, right);
  }
}

static CbTerm integer_unary(CbGenerator *generator, CbTerm operand) {
  if (!cb_type_is_unsigned(cb_type_promote(operand.type)) && operand.bits > 30)
    operand = narrowed(generator, operand);
  return bounded(TEXT("(%s(%s))", CB_PICK(generator, "-", "~", "abs"), operand.text),
                 cb_type_promote(operand.type), operand.bits + 1);
}

CbTerm cb_random_integer(CbGenerator *generator, int depth) {
  int roll = depth > 0 ? cb_roll(generator, 12) : 0;
  if (roll < 3)
    return random_leaf(generator, FALSE, depth);
  if (roll == 3)
    return term_of(cb_random_condition(generator, depth), cb_type_basic(CB_TYPE_BOOL));
  if (roll == 4)
    return cast(generator, random_floating(generator, depth - 1), cb_type_basic(CB_TYPE_INT));
  if (roll > 6)
    return integer_pair(generator, depth);
  CbTerm operand = cb_random_integer(generator, depth - 1);
  const CbType *type = cb_random_type(generator);
  return roll == 5 && cb_type_is_integer(type) ? cast(generator, operand, type)
                                               : integer_unary(generator, operand);
}

/* Floating-point numbers */

static CbTerm stored(CbGenerator *generator, CbTerm term) {
  if (term.fraction > STORED_FRACTION)
    term.text = TEXT("%s(%s)", CB_PICK(generator, "floor", "ceil", "trunc", "round"), term.text);
  if (term.bits > STORED_BITS)
    term.text = TEXT("fmod(%s, 500.0f)", term.text);
  return term_of(term.text, term.type);
}

static CbTerm floating_operand(CbGenerator *generator, int depth) {
  return cb_roll(generator, 4) == 0 ? narrowed(generator, cb_random_integer(generator, depth))
                                    : random_floating(generator, depth);
}

static CbTerm floating_pair(CbGenerator *generator, int depth) {
  CbTerm left = stored(generator, random_floating(generator, depth - 1));
  CbTerm right = floating_operand(generator, depth - 1);
  right = cb_type_is_floating(right.type) ? stored(generator, right) : right;
  CbTerm result = {NULL, cb_type_common(left.type, right.type), STORED_BITS + 1, STORED_FRACTION};
  const char *symbol = CB_PICK(generator, "+", "-", "*", "min", "max", "fminf");
  if (*symbol == '*') {
    result.bits = 2 * STORED_BITS;
    result.fraction = 2 * STORED_FRACTION;
  }
  if (*symbol == 'f')
    result.type = cb_type_basic(CB_TYPE_FLOAT);
  result.text = symbol[1] == '\0' ? TEXT("(%s %s %s)", left.text, symbol, right.text)
                                  : TEXT("%s(%s, %s)", symbol, left.text, right.text);
  G_STATIC_ASSERT(2 * (STORED_BITS + STORED_FRACTION) <= FLOAT_BITS);
  return result;
}

static CbTerm random_floating(CbGenerator *generator, int depth) {
  int roll = depth > 0 ? cb_roll(generator, 8) : 0;
  if (roll < 2)
    return random_leaf(generator, TRUE, depth);
  if (roll > 4)
    return floating_pair(generator, depth);
  if (roll == 2) {
    CbTerm whole = narrowed(generator, cb_random_integer(generator, depth - 1));
    return cast(generator, whole, cb_type_basic(CB_TYPE_FLOAT + cb_roll(generator, 2)));
  }
  CbTerm term = stored(generator, random_floating(generator, depth - 1));
  term.text = roll == 3 ? TEXT("(%s / 4)", term.text)
                        : TEXT("(%s(%s))", CB_PICK(generator, "-", "abs", "fabs"), term.text);
  term.fraction += 2;
  return term;
}

const char *cb_random_condition(CbGenerator *generator, int depth) {
  int roll = depth > 0 ? cb_roll(generator, 8) : 7;
  if (roll == 0)
    return TEXT("(!%s)", cb_random_integer(generator, depth - 1).text);
  if (roll < 3) {
    const char *left = cb_random_condition(generator, depth - 1);
    const char *right = cb_random_condition(generator, depth - 1);
    return TEXT("(%s %s %s)", left, CB_PICK(generator, "&&", "||"), right);
  }
  CbTerm left =
      roll == 3 ? random_floating(generator, depth - 1) : cb_random_integer(generator, depth - 1);
  CbTerm right =
      roll == 3 ? floating_operand(generator, depth - 1) : cb_random_integer(generator, depth - 1);
  return TEXT("(%s %s %s)", left.text, CB_PICK(generator, "<", "<=", ">", ">=", "==", "!="),
              right.text);
}

static const char *value_for(CbGenerator *generator, const CbType *type, int depth) {
  if (!cb_type_is_floating(type))
    return cb_random_integer(generator, depth).text;
  CbTerm term = floating_operand(generator, depth);
  return cb_type_is_floating(term.type) ? stored(generator, term).text : term.text;
}

const char *cb_random_value_for(CbGenerator *generator, const CbType *type) {
  return value_for(generator, type, cb_roll(generator, DEPTH + 1));
}
