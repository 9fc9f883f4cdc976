/* An OpenCL kernel takes whole buffers, where a CUDA kernel may take `a + first`. */
#pragma once

#include "blocks/tree/cb-block.h"

/* The set of pointer variables and parameters that may point past the start of an allocation. */
GHashTable *cb_find_offset_pointers(const CbBlock *program);
