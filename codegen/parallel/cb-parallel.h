/* Parallel loops: finding them in serial code, and turning them into kernels. */
#pragma once

#include "codegen/cb-compile.h"

/* The first pass of lowering. `program` is a checked copy with no errors and no loose or disabled
 * blocks. Afterwards it holds no parallel-loop block, and needs checking again if TRUE is returned.
 * Adds to the diagnostics and loops of `compilation`. */
gboolean cb_parallel_lower(CbBlock *program, const CbCompileOptions *options,
                           CbCompilation *compilation);

gboolean cb_parallel_can_unfold(const CbBlock *block);
/* Unfolds `loop`, with the loops that share its arrays, inside the checked `program`. */
gboolean cb_parallel_unfold(CbBlock *program, CbBlock *loop, GError **error);

/* Whether to offer "Make parallel": `block` is a loop that the host runs. */
gboolean cb_parallel_can_make(const CbBlock *block);
/* A copy of `program` in which `loop` has become parallel-loop blocks. Untouched blocks keep their
 * ids. If the loop must stay serial, `error` says why. For a NULL `loop`, every loop is tried. */
CbBlock *cb_parallel_make(const CbBlock *program, const CbBlock *loop, GError **error);
