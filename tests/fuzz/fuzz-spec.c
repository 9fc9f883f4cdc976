#include "blocks/formula/cb-formula.h"
#include "blocks/tree/cb-walk.h"
#include "tests/fuzz/cb-fuzz.h"

/* Uses the block with a number, or else an array, in each socket. */
static void use(const CbGenus *genus, const char *filling) {
  g_autoptr(CbBlock) program =
      cb_formula_parse_program("main { host float a[4]; @evaluate(?); }", NULL);
  CbBlock *entry = cb_program_main(program), *block = cb_block_new(genus);
  for (guint slot = 0; slot < genus->n_connectors; slot++)
    for (guint index = 0; index < block->slots[slot].count; index++)
      cb_block_free(cb_block_exchange(block, slot, index, cb_formula_parse_value(filling, NULL)));
  if (genus->kind == CB_GENUS_VALUE)
    cb_block_set_child(cb_block_slot(entry, CB_ROLE_BODY)->blocks[1], CB_ROLE_VALUE, block);
  else
    cb_block_free(cb_block_exchange(entry, cb_block_role(entry, CB_ROLE_BODY), 1, block));
  const CbBlock *culprit = NULL;
  if (cb_block_check_shape(program, &culprit, NULL))
    cb_fuzz_program(program);
}

/* The language never forgets a genus, so each input's get names of their own. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static guint inputs;
  g_autofree char *prefix = g_strdup_printf("<BlockGenus name=\"n%u", inputs++);
  GString *text = g_string_new_len((const char *)data, (gssize)size);
  g_string_replace(text, "<BlockGenus name=\"", prefix, 0);
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  const GPtrArray *genera = cb_language_genera();
  guint known = genera->len;
  cb_language_add_text("input", bytes, NULL);
  for (guint i = known; i < genera->len; i++) {
    use(genera->pdata[i], "2");
    use(genera->pdata[i], "a");
  }
  return 0;
}
