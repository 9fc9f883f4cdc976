/* Reads the index of the built-in examples. */
#include "runtime/engine/cb-examples.h"

#include <glib/gi18n.h>

#include "runtime/engine/cb-paths.h"

static char *read_text(GKeyFile *index, const char *name, const char *key, const char *fallback) {
  g_autofree char *text = g_key_file_get_string(index, name, key, NULL);
  return g_strdup(text != NULL && *text != '\0' ? _(text) : fallback);
}

static CbExample *read_example(GKeyFile *index, const char *folder, const char *name) {
  CbExample *example = g_new(CbExample, 1);
  *example = (CbExample){
      .name = g_strdup(name),
      .path = g_strdup_printf("%s/%s.cublocks", folder, name),
      .title = read_text(index, name, "Title", name),
      .summary = read_text(index, name, "Summary", ""),
      .topic = read_text(index, name, "Topic", ""),
      .level = g_key_file_get_integer(index, name, "Level", NULL),
      .group = g_key_file_get_string(index, name, "Group", NULL),
      .version = read_text(index, name, "Version", NULL),
  };
  return example;
}

static GPtrArray *read_index(void) {
  g_autofree char *folder = cb_data_path("samples");
  g_autofree char *path = g_build_filename(folder, "index.ini", NULL);
  g_autoptr(GKeyFile) index = g_key_file_new();
  g_autoptr(GError) error = NULL;
  if (!g_key_file_load_from_file(index, path, G_KEY_FILE_NONE, &error))
    g_message("%s: %s", path, error->message);
  GPtrArray *examples = g_ptr_array_new();
  g_auto(GStrv) names = g_key_file_get_groups(index, NULL);
  for (char **name = names; *name != NULL; name++)
    g_ptr_array_add(examples, read_example(index, folder, *name));
  return examples;
}

const GPtrArray *cb_examples(void) {
  static GPtrArray *examples;
  if (g_once_init_enter(&examples))
    g_once_init_leave(&examples, read_index());
  return examples;
}

const CbExample *cb_example_find(const char *name) {
  const GPtrArray *examples = cb_examples();
  for (guint i = 0; i < examples->len; i++) {
    const CbExample *example = examples->pdata[i];
    if (g_str_equal(example->name, name))
      return example;
  }
  return NULL;
}

GPtrArray *cb_example_versions(const CbExample *example) {
  const GPtrArray *examples = cb_examples();
  GPtrArray *versions = g_ptr_array_new();
  for (guint i = 0; i < examples->len; i++) {
    CbExample *other = examples->pdata[i];
    if (other == example || (other->group != NULL && g_strcmp0(other->group, example->group) == 0))
      g_ptr_array_add(versions, other);
  }
  return versions;
}
