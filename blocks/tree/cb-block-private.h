/* The storage of a block, for the code that makes and copies them. */
#pragma once

#include "blocks/tree/cb-block.h"

/* Zeroed, with room for each socket's block right behind it. */
CbBlock *cb_block_allocate(const CbGenus *genus);
/* Makes room for `count` blocks in a list or stack. */
void cb_slot_reserve(CbSlot *slot, guint count);
