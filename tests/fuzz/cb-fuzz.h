/* What the fuzzers share. */
#pragma once

#include <stdint.h>

#include "blocks/tree/cb-block.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Takes any well-shaped program through saving, the checker, every printer and the simulator. */
void cb_fuzz_program(CbBlock *program);
