/* Program files. Nearly every change of bytes breaks the XML, so most changes are made to blocks.
 */
#include "blocks/file/cb-program-file.h"
#include "tests/fuzz/cb-fuzz.h"
#include "tests/support/random/cb-random.h"

static CbBlock *read_program(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
  return cb_program_read("input", bytes, NULL);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed) {
  g_autoptr(CbBlock) program = seed % 2 == 0 ? read_program(data, size) : NULL;
  if (program == NULL)
    return LLVMFuzzerMutate(data, size, max_size);
  cb_random_mutate(program, seed);
  g_autoptr(GBytes) saved = cb_program_write(program, CB_WRITE_PLAIN);
  return cb_fuzz_replace(data, max_size, saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(CbBlock) program = read_program(data, size);
  if (program != NULL)
    cb_fuzz_program(program);
  return 0;
}
