#include "blocks/tree/cb-names.h"

#include "blocks/tree/cb-walk.h"

struct CbNames {
  GHashTable *taken; /* each interned name, to the last number that was added to it */
};

CbNames *cb_names_new(const CbBlock *root) {
  CbNames *names = g_new(CbNames, 1);
  names->taken = g_hash_table_new(NULL, NULL);
  CB_WALK (walk, root) {
    const char *name = cb_block_name(walk.block);
    if (name[0] != '\0')
      g_hash_table_insert(names->taken, (gpointer)name, GUINT_TO_POINTER(1));
  }
  return names;
}

void cb_names_free(CbNames *names) {
  g_hash_table_unref(names->taken);
  g_free(names);
}

const char *cb_names_fresh(CbNames *names, const char *wish) {
  wish = g_intern_string(wish);
  const char *name = wish;
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(names->taken, wish));
  while (g_hash_table_contains(names->taken, name)) {
    g_autofree char *numbered = g_strdup_printf("%s%u", wish, ++number);
    name = g_intern_string(numbered);
  }
  g_hash_table_insert(names->taken, (gpointer)wish, GUINT_TO_POINTER(number));
  g_hash_table_insert(names->taken, (gpointer)name, GUINT_TO_POINTER(1));
  return name;
}

gboolean cb_name_is_valid(const char *name) {
  if (name[0] == '\0' || !g_utf8_validate(name, -1, NULL) ||
      g_unichar_isdigit(g_utf8_get_char(name)))
    return FALSE;
  for (const char *at = name; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    if (letter != '_' && !g_unichar_isalnum(letter) && !g_unichar_ismark(letter))
      return FALSE;
  }
  return TRUE;
}
