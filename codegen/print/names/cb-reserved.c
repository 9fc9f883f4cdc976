/* The lists are the .txt files here. In them, a word that ends in `*` is a prefix. */
#include "codegen/print/names/cb-reserved.h"

#include <string.h>

#include "blocks/language/cb-builtin.h"
#include "codegen/print/helpers/cb-helpers.h"

typedef struct {
  const char *path;
  gboolean is_opencl;
  CbReserved reserved;
  GHashTable *words; /* made on first use */
  GPtrArray *prefixes;
} List;

static List lists[] = {
    {.path = "names/opencl-macros.txt", TRUE, CB_RESERVED_EVERYWHERE},
    {.path = "names/opencl-keywords.txt", TRUE, CB_RESERVED_EVERYWHERE},
    {.path = "names/keywords.txt", FALSE, CB_RESERVED_EVERYWHERE},
    {.path = "names/macros.txt", FALSE, CB_RESERVED_EVERYWHERE},
    {.path = "names/opencl-globals.txt", TRUE, CB_RESERVED_AT_FILE_SCOPE},
    {.path = "names/globals.txt", FALSE, CB_RESERVED_AT_FILE_SCOPE},
};

static GHashTable *read_list(List *list) {
  GHashTable *words = g_hash_table_new(g_str_hash, g_str_equal);
  list->prefixes = g_ptr_array_new();
  char *rest = g_strdup(cb_dialect_resource(list->path)); /* the words stay in it */
  for (char *word; (word = strtok_r(rest, " \n", &rest)) != NULL;) {
    if (g_str_has_suffix(word, "*"))
      g_ptr_array_add(list->prefixes, g_strdelimit(word, "*", '\0'));
    else
      g_hash_table_add(words, word);
  }
  return words;
}

static gboolean list_has(List *list, const char *name) {
  if (g_once_init_enter(&list->words))
    g_once_init_leave(&list->words, read_list(list));
  for (guint i = 0; i < list->prefixes->len; i++) {
    if (g_str_has_prefix(name, list->prefixes->pdata[i]))
      return TRUE;
  }
  return g_hash_table_contains(list->words, name);
}

gboolean cb_name_is_opencl_macro(const char *name) { return list_has(&lists[0], name); }

/* Lowering and the printer write these in places where the user wrote nothing of the kind. */
static gboolean is_generated(const char *name, CbDialect dialect) {
  const CbBuiltin *builtin = cb_builtin_find(name);
  if (builtin != NULL && builtin->group != CB_GROUP_MATH && builtin->group != CB_GROUP_LIBC)
    return TRUE;
  const char *type = g_str_has_prefix(name, "make_") ? name + strlen("make_") : name;
  return cb_type_find(type) != NULL || cb_constant_find(name) != NULL ||
         cb_helpers_define(dialect, name);
}

CbReserved cb_name_reserved(const char *name, CbDialect dialect) {
  if (name[0] == '_')
    return name[1] == '_' || g_ascii_isupper(name[1]) ? CB_RESERVED_EVERYWHERE
                                                      : CB_RESERVED_AT_FILE_SCOPE;
  if (g_str_has_suffix(name, "_"))
    return CB_RESERVED_NOWHERE;
  if (is_generated(name, dialect))
    return CB_RESERVED_EVERYWHERE;
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
    if ((!lists[i].is_opencl || dialect == CB_DIALECT_OPENCL_HOST) && list_has(&lists[i], name))
      return lists[i].reserved;
  }
  gboolean is_cuda = g_str_has_prefix(name, "cuda") && g_ascii_isupper(name[strlen("cuda")]);
  return is_cuda ? CB_RESERVED_AT_FILE_SCOPE : CB_RESERVED_NOWHERE;
}
