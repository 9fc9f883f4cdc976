/* The CUDA that one block makes. */
#pragma once

#include "blocks/tree/cb-block.h"

/* A block of a program gives its own code. Any other is tried in a small program, with names in its
 * empty sockets. NULL if it makes none. */
char *cb_example_write_cuda(const CbBlock *block);
