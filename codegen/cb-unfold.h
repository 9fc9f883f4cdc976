/* Unfold: one step of lowering, as blocks for the document. */
#pragma once

#include "blocks/tree/cb-block.h"

gboolean cb_can_unfold(const CbBlock *block);
/* A copy of the checked `program` in which `block` has given way to what it stands for, with any
 * functions and kernels that this needs added at the end. Untouched blocks keep their ids. */
CbBlock *cb_unfold(const CbBlock *program, const CbBlock *block, GError **error);
