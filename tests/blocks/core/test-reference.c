/* docs/blocks.md is written from the spec: run this with CB_UPDATE_GOLDEN=1 after changing a block.
 */
#include "tests/support/cb-test.h"

static void append_cell(GString *page, const char *text) {
  g_string_append_c(page, ' ');
  for (const char *at = text; *at != '\0'; at++) {
    if (strchr("|*_<[\\", *at) != NULL)
      g_string_append_c(page, '\\');
    g_string_append_c(page, *at);
  }
  g_string_append(page, " |");
}

static void append_slot(GString *text, const CbConnector *connector) {
  g_string_append(text, connector->kind == CB_CONNECTOR_STACK ? "{…}" : "‹");
  for (guint i = 0; i < connector->n_choices; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", connector->choices[i].label);
  if (connector->kind != CB_CONNECTOR_STACK)
    g_string_append_printf(text, "%s›", connector->n_choices == 0 ? connector->name : "");
}

static char *spell_label(const CbGenus *genus) {
  GString *label = g_string_new(genus->label);
  for (guint i = 0; i < genus->n_connectors; i++) {
    g_autofree char *placeholder = g_strdup_printf("{%s}", genus->connectors[i].name);
    g_autoptr(GString) slot = g_string_new(NULL);
    append_slot(slot, &genus->connectors[i]);
    g_string_replace(label, placeholder, slot->str, 1);
  }
  return g_string_free(label, FALSE);
}

static void append_genus(GString *page, const CbGenus *genus) {
  static const char *const sides[] = {
      [CB_SIDE_HOST] = "host", [CB_SIDE_DEVICE] = "device", [CB_SIDE_BOTH] = "both"};
  g_autofree char *label = spell_label(genus);
  g_string_append_c(page, '|');
  append_cell(page, label);
  g_string_append_printf(page, " `%s` | %s |", genus->name, sides[genus->side]);
  append_cell(page, genus->help);
  g_string_append_c(page, '\n');
}

static void append_drawer(GString *page, const CbDrawer *drawer) {
  g_string_append_printf(
      page, "\n## %s\n\n| Block | Genus | Side | What it does |\n| --- | --- | --- | --- |\n",
      drawer->label);
  const GPtrArray *genera = cb_language_genera();
  for (guint i = 0; i < genera->len; i++) {
    const CbGenus *genus = genera->pdata[i];
    CbOp op = genus->op;
    if (genus->drawer == drawer && op != CB_OP_HOLE && op != CB_OP_UNKNOWN && op != CB_OP_PROGRAM &&
        op != CB_OP_LOOSE)
      append_genus(page, genus);
  }
}

static void append_builtins(GString *page) {
  static const char *const groups[] = {"Mathematics", "Atomics",   "Warps",
                                       "Barriers",    "C library", "CUDA runtime"};
  g_string_append(
      page,
      "\n## Built-in functions\n\nA call block can name these.\n\n| Kind | Functions |\n| --- | --- |\n");
  for (CbBuiltinGroup group = 0; group < G_N_ELEMENTS(groups); group++) {
    g_string_append_printf(page, "| %s |", groups[group]);
    for (CbBuiltinId id = 0; id < CB_N_BUILTINS; id++)
      if (cb_builtin_get(id)->group == group)
        g_string_append_printf(page, " `%s`", cb_builtin_get(id)->name);
    g_string_append(page, " |\n");
  }
}

CB_TEST(the_block_reference_follows_the_spec) {
  g_autoptr(GString) page = g_string_new(
      "# Block reference\n\n<!-- Written from data/blocks by tests/blocks/core/test-reference.c. -->\n\n"
      "‹…› is a socket or a field, {…} a stack, and [ ] a part that is shown once it is in use. A\n"
      "[formula](formulas.md) and a saved file name a block by its genus.\n");
  const GPtrArray *drawers = cb_language_drawers();
  for (guint i = 0; i < drawers->len; i++)
    append_drawer(page, drawers->pdata[i]);
  append_builtins(page);
  g_autofree char *path = cb_test_source_path("docs/blocks.md");
  cb_test_assert_golden(page->str, path);
}
