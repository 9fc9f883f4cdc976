/* Separates a stencil's interior from its border.
 *
 * Tests such as `row + dy >= 0`, and clamps such as `min(col + dx, width - 1)`, come out the same
 * everywhere but at the edges. The body becomes
 *
 *   if (row >= 2 && row < height - 2 && ...) { the body without them } else { the body }
 *
 * in which each comparison has a range's counter alone on its left. */
#pragma once

#include "codegen/parallel/analysis/cb-facts.h"

/* Gives that `if`, with the program checked again; or NULL when `loop` has no such test. */
CbBlock *cb_separate_interior(CbFacts *facts, CbBlock *loop);
