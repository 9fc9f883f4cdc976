/* The parts of cb_block_check_shape(), for code that puts new blocks into a sound tree. */
#pragma once

#include "blocks/tree/cb-block.h"

/* Whether `block` can stand in that connector of `parent`. */
gboolean cb_shape_check_place(const CbBlock *block, const CbBlock *parent, const CbConnector *place,
                              GError **error);
/* Whether its own slots hold what they may. `culprit` changes if a block in them is at fault. */
gboolean cb_shape_check_slots(const CbBlock *block, const CbBlock **culprit, GError **error);
