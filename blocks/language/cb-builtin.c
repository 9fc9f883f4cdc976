/* Finds built-in functions by name. */
#include "blocks/language/cb-builtin.h"

static const CbBuiltin builtins[] = {
#define CB_BUILTIN(id, name, group, side, signature)                                               \
  {CB_BUILTIN_##id, name, CB_GROUP_##group, CB_SIDE_##side, signature},
#include "blocks/language/cb-builtins.def"
#undef CB_BUILTIN
};

const CbBuiltin *cb_builtin_get(CbBuiltinId id) { return &builtins[id]; }

static GHashTable *index_builtins(void) {
  GHashTable *table = g_hash_table_new(g_str_hash, g_str_equal);
  for (const CbBuiltin *builtin = builtins; builtin < builtins + CB_N_BUILTINS; builtin++) {
    g_hash_table_insert(table, (gpointer)builtin->name, (gpointer)builtin);
    if (g_str_has_prefix(builtin->signature, "F("))
      g_hash_table_insert(table, g_strconcat(builtin->name, "f", NULL), (gpointer)builtin);
  }
  return table;
}

const CbBuiltin *cb_builtin_find(const char *name) {
  static GHashTable *table;
  if (g_once_init_enter(&table))
    g_once_init_leave(&table, index_builtins());
  return g_hash_table_lookup(table, name);
}
