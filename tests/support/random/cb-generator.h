/* What the parts of the generator share. It writes formulas, which the parser turns into blocks. */
#pragma once

#include "tests/support/random/cb-random.h"

/* Every array has this many elements along each axis, and every pointer reaches as many. */
#define CB_RANDOM_LENGTH 4

/* Something to read. Each `#` in its text stands for an index. */
typedef struct {
  const char *text;
  const CbType *type;
  gboolean is_writable;
  gboolean is_addressable; /* it is no part of a vector, and not const */
} CbPlace;

/* A function that changes nothing outside itself. Its first parameter is a pointer to const. */
typedef struct {
  const char *name;
  const CbType *result, *pointee, *parameters[2];
} CbCallable;

typedef struct {
  GRand *rand;
  GStringChunk *texts;
  GString *out;
  CbRandomFlags flags;
  GArray *places;           /* of CbPlace, in scope */
  GArray *callables;        /* of CbCallable */
  const CbType *members[3]; /* of the struct Thing: a, b[] and c */
  const CbType *result;     /* of the function being written, if it may return early */
  guint names, loops;       /* made so far; and around this statement */
} CbGenerator;

/* Its magnitude is at most 2^bits, and it is a multiple of 2^-fraction. */
typedef struct {
  const char *text;
  const CbType *type;
  int bits, fraction;
} CbTerm;

static inline int cb_roll(CbGenerator *generator, int count) {
  return g_rand_int_range(generator->rand, 0, count);
}

#define CB_PICK(generator, ...)                                                                    \
  ((const char *const[]){__VA_ARGS__})[cb_roll(                                                    \
      generator, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *))]

/* Lives as long as the generator. */
const char *cb_generator_text(CbGenerator *generator, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* cb-random-value.c */

const CbType *cb_random_type(CbGenerator *generator);
const char *cb_random_literal(CbGenerator *generator, const CbType *type);
/* A value that a variable of `type` may hold. */
const char *cb_random_value_for(CbGenerator *generator, const CbType *type);
CbTerm cb_random_integer(CbGenerator *generator, int depth);
const char *cb_random_condition(CbGenerator *generator, int depth);
const char *cb_place_with_indices(CbGenerator *generator, const CbPlace *place, int depth);

/* cb-random-statement.c */

void cb_generator_add_place(CbGenerator *generator, CbPlace place);
void cb_generator_add_thing(CbGenerator *generator, const char *prefix, gboolean is_writable);
/* Statements that fold what they compute into the variable `sum`. Their names stay in scope. */
void cb_random_statements(CbGenerator *generator, int count, int depth);
/* Folds every place from `first` on into `sum`. */
void cb_random_sum_places(CbGenerator *generator, guint first);
