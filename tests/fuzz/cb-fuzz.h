/* What the fuzzers share. */
#pragma once

#include <stdint.h>

#include "blocks/tree/cb-block.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

/* Puts as much of `bytes` as fits in the place of an input, and returns its new size. */
size_t cb_fuzz_replace(uint8_t *data, size_t max_size, GBytes *bytes);

/* Takes any well-shaped program through saving, the checker, every printer and the simulator. */
void cb_fuzz_program(CbBlock *program);
