/* Decides whether a nest can become a kernel. Each function gives NULL when it has no objection. */
#pragma once

#include "codegen/parallel/analysis/cb-nest.h"
#include "codegen/parallel/analysis/cb-objection.h"

/* Whether a thread could run the nest's statements, and its arrays could get to the device. */
CbObjection *cb_judge_statements(const CbNest *nest);
CbObjection *cb_judge_memory(const CbNest *nest);
CbObjection *cb_judge_scalars(const CbNest *nest);
/* Whether the rounds of `loop`, one of the band, may run in any order. With `atomics`, updates of
 * one element may meet. A proven dependence is given before a doubt. */
CbObjection *cb_judge_rounds(const CbNest *nest, const CbLoop *loop, gboolean atomics);
/* All of these, for a parallel loop that the user placed. What is only in doubt is taken on trust.
 */
CbObjection *cb_judge_parallel(const CbNest *nest);

/* Whether the updates of `array`, in a parallel loop, have to be atomic. */
gboolean cb_needs_atomics(const CbNest *nest, const CbArrayUse *array);
/* The first block of the nest, or of what it calls, whose effect is seen in order; or NULL. */
const CbBlock *cb_find_output(const CbNest *nest);
