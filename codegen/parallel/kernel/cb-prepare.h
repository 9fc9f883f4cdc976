/* Brings a parallel loop into the plain form that kernels are made from. */
#pragma once

#include "codegen/parallel/analysis/cb-nest.h"

/* Afterwards the loop's limits are plain int arithmetic, it has no `continue`, no name in it hides
 * another, and it changes no outer scalar but by reductions. What it calls runs on both sides.
 * TRUE if that took a change: the program then needs checking again, and `nest` is out of date. */
gboolean cb_prepare_loop(const CbNest *nest);
/* Replaces the parallel loop by counting loops, the outermost of which has its id. */
void cb_serialize_loop(CbBlock *loop);
/* Whether every range of the parallel loop has an iteration; NULL when that is certain. */
CbBlock *cb_has_iterations(const CbNest *nest);
