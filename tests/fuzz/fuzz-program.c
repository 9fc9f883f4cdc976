#include "blocks/file/cb-program-file.h"
#include "tests/fuzz/cb-fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
  g_autoptr(CbBlock) program = cb_program_read("input", bytes, NULL);
  if (program != NULL)
    cb_fuzz_program(program);
  return 0;
}
