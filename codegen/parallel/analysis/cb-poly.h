/* Indices as polynomials, so that `(y + dy) * w + x` can be taken apart and put together again.
 * They are plain values, and all zero is the number 0. */
#pragma once

#include "codegen/parallel/analysis/cb-loop.h"

#define CB_MAX_TERMS 12
#define CB_MAX_DEGREE 3

/* A loop's counter, or a value that is no sum or product. */
typedef struct {
  const CbLoop *loop;
  const CbBlock *value; /* NULL for a counter */
  gboolean varies;      /* `value` may differ from one iteration to the next */
} CbAtom;

typedef struct {
  gint64 coefficient;
  guint degree;
  CbAtom atoms[CB_MAX_DEGREE];
} CbTerm;

typedef struct {
  gboolean is_unknown; /* it could be anything */
  guint count;
  CbTerm terms[CB_MAX_TERMS];
} CbPoly;

CbPoly cb_poly_constant(gint64 value);
CbPoly cb_poly_of_atom(CbAtom atom);
CbPoly cb_poly_of_counter(const CbLoop *loop);
CbPoly cb_poly_of_term(const CbTerm *term);
/* a + factor × b */
CbPoly cb_poly_add(CbPoly a, gint64 factor, CbPoly b);
CbPoly cb_poly_multiply(CbPoly a, CbPoly b);
/* A term of the highest degree; for 0, one whose coefficient is 0. */
CbTerm cb_poly_leading(const CbPoly *poly);
/* The terms that `divisor` divides, divided by it. */
CbPoly cb_poly_divide(const CbPoly *poly, const CbTerm *divisor);
/* What one more round of `loop`'s counter adds. */
CbPoly cb_poly_stride(const CbPoly *poly, const CbLoop *loop);

gboolean cb_poly_as_constant(CbPoly poly, gint64 *value);
gboolean cb_poly_is(CbPoly poly, gint64 value);
gboolean cb_poly_equal(const CbPoly *a, const CbPoly *b);
/* Whether it has no counter, and nothing else that varies. */
gboolean cb_poly_is_invariant(const CbPoly *poly);
/* Whether its value is known before the run. */
gboolean cb_poly_value(const CbFacts *facts, const CbPoly *poly, gint64 *value);

/* As an int expression, in which counters go by their names. */
CbBlock *cb_poly_to_block(const CbPoly *poly, const CbBlock *origin);
/* `value` plus the polynomial. Consumes `value`. */
CbBlock *cb_poly_add_to_block(CbBlock *value, const CbPoly *poly);

#define CB_FOR_EACH_TERM(term, poly)                                                               \
  for (const CbTerm *term = (poly)->terms; (term) < (poly)->terms + (poly)->count; (term)++)
#define CB_FOR_EACH_ATOM(atom, term)                                                               \
  for (const CbAtom *atom = (term)->atoms; (atom) < (term)->atoms + (term)->degree; (atom)++)
