/* A teacher's block files. */
#include "blocks/formula/cb-build.h"
#include "blocks/tree/cb-walk.h"
#include "tests/fuzz/cb-fuzz.h"

static const char *place_for(const CbGenus *genus) {
  if (cb_genus_has_category(genus, "case"))
    return "main { host float a[4]; switch (1) { $0 } }";
  if (cb_genus_has_category(genus, "step"))
    return "main { host float a[4]; @for([], false, [$0]) {} }";
  if (cb_genus_has_category(genus, "global"))
    return "@globals { $0 }";
  return "main { host float a[4]; $0 }";
}

/* Uses the block with a number, or else an array, in each socket. */
static void use(const CbGenus *genus, const char *filling) {
  g_autoptr(CbBlock) program = cb_block_new_named("program");
  CbBlock *block = cb_block_new(genus);
  for (guint slot = 0; slot < genus->n_connectors; slot++)
    for (guint index = 0; index < block->slots[slot].count; index++)
      cb_block_free(cb_block_exchange(block, slot, index,
                                      cb_build(CB_BUILD_AS_VALUE, NULL, filling, NULL, 0, NULL)));
  CbBlock *statements = cb_block_new_named("loose");
  cb_block_append(statements, CB_ROLE_BODY,
                  genus->kind == CB_GENUS_VALUE
                      ? CB_BUILD_ENTRY(NULL, "@evaluate($0);", CB_TAKE(block))
                      : block);
  cb_block_append(program, CB_ROLE_BODY,
                  CB_BUILD_ENTRY(NULL, place_for(genus), CB_TAKE(statements)));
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
