/* A nest's indices, bounds and conditions as isl's sets and functions.
 *
 * Two runs of the nest's statements are told apart as `instance` 0 and 1. Their counters, and the
 * values that are unknown before the run, are all parameters of isl's. */
#pragma once

#include <isl/aff.h>
#include <isl/set.h>

#include "codegen/parallel/analysis/cb-nest.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(isl_set, isl_set_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(isl_pw_aff, isl_pw_aff_free)

typedef struct {
  const CbNest *nest;
  isl_ctx *context;
  GPtrArray *unknowns; /* the values that stand for parameters */
  isl_set *given;      /* what the loops around the nest say about them */
  gboolean is_exact;   /* cleared when a set takes in more than what surely runs */
  guint depth;
} CbAffine;

CbAffine *cb_affine_new(const CbNest *nest);
void cb_affine_free(CbAffine *affine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbAffine, cb_affine_free)

isl_pw_aff *cb_affine_constant(const CbAffine *affine, gint64 value);
isl_pw_aff *cb_affine_counter(const CbAffine *affine, const CbLoop *loop, guint instance);
/* NULL unless it is affine. */
isl_pw_aff *cb_affine_poly(CbAffine *affine, const CbPoly *poly, guint instance);
/* The iterations that may reach `block`. */
isl_set *cb_affine_domain(CbAffine *affine, const CbBlock *block, guint instance);
