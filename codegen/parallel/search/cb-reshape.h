/* The rewritings of serial code that lead to parallel loops. Each leaves the program unchecked. */
#pragma once

#include "codegen/parallel/search/cb-choice.h"

/* Turns `t = a; a = b; b = t;` on pointers into a swap block. FALSE if there was none. */
gboolean cb_fold_swaps(const CbFacts *facts);

/* Loop distribution: a loose block of copies of the nest's root, each with a part of its body.
 * NULL when the body cannot be cut. */
CbBlock *cb_split_loop(const CbNest *nest);
/* A loose block with the parallel loop that the choice stands for, and what has to go with it. */
CbBlock *cb_spread_loops(const CbChoiceOfLoops *choice);
