/* Generated code knows only plain formats, so files are converted on their way in and out. */
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "blocks/cb-error.h"
#include "blocks/file/cb-file.h"
#include "blocks/tree/cb-walk.h"
#include "runtime/data/cb-data-private.h"
#include "runtime/data/cb-helpers.h"

static gboolean calls(const CbCompilation *compilation, CbBuiltinId first, CbBuiltinId last) {
  CB_WALK (walk, compilation->core)
    if (walk.block->builtin != NULL && walk.block->builtin->id >= first &&
        walk.block->builtin->id <= last)
      return TRUE;
  return FALSE;
}

gboolean cb_data_is_used(const CbCompilation *compilation) {
  return calls(compilation, CB_BUILTIN_FILE_SIZE, CB_BUILTIN_SHOW_DIFFERENCE);
}

static gboolean only_names_an_output(const CbBlock *string) {
  const CbBuiltin *builtin = string->parent->builtin;
  return builtin != NULL && builtin->id != CB_BUILTIN_FILE_SIZE && builtin->id != CB_BUILTIN_LOAD &&
         builtin->group == CB_GROUP_TOOL;
}

/* Every text that could name an input: a name may reach a load block through variables. */
static GPtrArray *list_names(const CbCompilation *compilation, const CbRunOptions *options) {
  GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
  if (!calls(compilation, CB_BUILTIN_FILE_SIZE, CB_BUILTIN_LOAD))
    return names;
  CB_WALK (walk, compilation->core)
    if (cb_block_is(walk.block, CB_OP_STRING) && !only_names_an_output(walk.block))
      g_ptr_array_add(names, g_strdup(cb_block_text(walk.block, CB_ROLE_TEXT)));
  for (const char *const *argument = options->arguments; argument != NULL && *argument != NULL;
       argument++) {
    g_auto(GStrv) parts = g_strsplit_set(*argument, ",=", -1);
    g_ptr_array_add(names, g_strdup(*argument));
    for (char **part = parts; *part != NULL; part++)
      g_ptr_array_add(names, g_strdup(*part));
  }
  return names;
}

static gboolean write_copy(const CbRunOptions *options, const char *name, const char *copy,
                           GError **error) {
  g_autoptr(CbContent) content = cb_data_read(options, name, error);
  if (content == NULL)
    return FALSE;
  CbArray array = cb_content_as_array(content);
  g_autoptr(GBytes) bytes = cb_array_encode(&array, copy, error);
  g_autofree char *folder = g_path_get_dirname(copy);
  g_mkdir_with_parents(folder, 0777);
  return bytes != NULL && cb_file_write(copy, bytes, error);
}

static gboolean write_inputs(const CbCompilation *compilation, const CbRunOptions *options,
                             const char *parent, GError **error) {
  g_autofree char *folder = g_build_filename(parent, "cublocks-data", NULL);
  g_autoptr(GPtrArray) names = list_names(compilation, options);
  g_autoptr(GHashTable) sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < names->len; i++) {
    const char *name = names->pdata[i];
    g_autofree char *found = cb_content_is_known(name) ? cb_data_find(options, name, NULL) : NULL;
    g_autofree char *copy = cb_flat_name(folder, name, cb_name_is_image(name) ? ".pnm" : ".raw");
    const char *earlier = g_hash_table_lookup(sources, copy);
    if (found == NULL || g_strcmp0(earlier, name) == 0)
      continue;
    if (earlier != NULL) {
      g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
                  _("the names %s and %s are too alike; rename one of them"), earlier, name);
      return FALSE;
    }
    if (!write_copy(options, name, copy, error))
      return FALSE;
    g_hash_table_insert(sources, g_steal_pointer(&copy), (gpointer)name);
  }
  return TRUE;
}

gboolean cb_data_stage(const CbRun *run, const char *folder, GError **error) {
  g_autofree char *shown = g_build_filename(folder, "shown", NULL);
  if (run->options->keeps_shown)
    g_mkdir(shown, 0777);
  return write_inputs(run->compilation, run->options, folder, error);
}

gboolean cb_data_export(const CbCompilation *compilation, const char *folder, const char *exported,
                        GError **error) {
  g_autofree char *parent = g_path_get_dirname(exported);
  return write_inputs(compilation, &(CbRunOptions){.folder = folder}, parent, error);
}

/* The regular files of a folder, mapped, by name. */
static GHashTable *map_files(const char *parent, const char *name) {
  GHashTable *files =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
  g_autofree char *folder = g_build_filename(parent, name, NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *entry; dir != NULL && (entry = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *path = g_build_filename(folder, entry, NULL);
    GStatBuf status;
    g_autoptr(GMappedFile) file = g_lstat(path, &status) == 0 && S_ISREG(status.st_mode)
                                      ? g_mapped_file_new(path, FALSE, NULL)
                                      : NULL;
    if (file != NULL)
      g_hash_table_insert(files, g_strdup(entry), g_mapped_file_get_bytes(file));
  }
  return files;
}

static gboolean collect_result(const CbRun *run, const char *name, GBytes *bytes, GError **error) {
  g_autofree char *wanted =
      g_strndup(name, strlen(name) - (g_str_has_suffix(name, ".pnm") ? strlen(".pnm") : 0));
  if (!cb_has_ending(wanted, ".png.jpg.jpeg"))
    return cb_data_write_result(run, name, bytes, error);
  g_autoptr(CbContent) content = cb_content_parse(name, bytes, error);
  if (content == NULL)
    return FALSE;
  CbArray array = cb_content_as_array(content);
  return cb_data_save(run, wanted, &array, error);
}

static const cb_shown_header *header_of(GBytes *bytes) {
  return g_bytes_get_region(bytes, sizeof(cb_shown_header), 0, 1);
}

static int compare_order(gconstpointer a, gconstpointer b) {
  const cb_shown_header *first = header_of((GBytes *)a), *second = header_of((GBytes *)b);
  return first == NULL || second == NULL
             ? (first != NULL) - (second != NULL)
             : (first->order > second->order) - (first->order < second->order);
}

/* A program that crashed may have left part of a file. */
static void collect_shown(const CbRun *run, GBytes *bytes) {
  const cb_shown_header *header = header_of(bytes);
  CbShown shown = {0};
  if (header == NULL || !cb_array_describe(&shown.actual, (gint64)header->type, header->rows,
                                           header->columns, header->channels))
    return;
  gsize size = cb_array_size(&shown.actual);
  const char *title = (const char *)(header + 1);
  if (header->title_length > G_MAXINT ||
      g_bytes_get_size(bytes) !=
          sizeof *header + header->title_length + size * (header->has_expected ? 2 : 1))
    return;
  g_autofree char *text = shown.title = g_strndup(title, header->title_length);
  shown.expected = shown.actual;
  shown.actual.elements = (gpointer)(title + header->title_length);
  shown.expected.elements =
      header->has_expected ? (gpointer)(title + header->title_length + size) : NULL;
  shown.absolute = header->absolute;
  shown.relative = header->relative;
  cb_data_show(run, &shown);
}

gboolean cb_data_collect(const CbRun *run, const char *folder, GError **error) {
  g_autoptr(GHashTable) shown = map_files(folder, "shown");
  g_autoptr(GList) arrays = g_list_sort(g_hash_table_get_values(shown), compare_order);
  for (const GList *array = arrays; array != NULL; array = array->next)
    collect_shown(run, array->data);
  g_autoptr(GHashTable) results = map_files(folder, "results");
  g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(results), (GCompareFunc)strcmp);
  for (const GList *name = names; name != NULL; name = name->next)
    if (!collect_result(run, name->data, g_hash_table_lookup(results, name->data), error))
      return FALSE;
  return TRUE;
}
