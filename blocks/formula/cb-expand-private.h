/* What expanding and folding share. */
#pragma once

#include "blocks/formula/cb-expand.h"

/* The expansion with a marker for each slot: the text "$slot" in a field, and a name block of that
 * text for a socket, list or stack. It is inside a loose block. */
CbBlock *cb_expansion_pattern(const CbGenus *genus, const CbExpansion *expansion, GError **error);
