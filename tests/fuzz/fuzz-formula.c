/* Formulas, as a value, as one block and as a whole program. */
#include "blocks/formula/cb-formula.h"
#include "tests/fuzz/cb-fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autofree char *text = g_strndup((const char *)data, size);
  cb_block_free(cb_formula_parse_value(text, NULL));
  cb_block_free(cb_formula_parse_entry(text, NULL));
  g_autoptr(CbBlock) program = cb_formula_parse_program(text, NULL);
  if (program != NULL)
    cb_fuzz_program(program);
  return 0;
}
