/* Generated code knows only plain formats, so files are converted on their way in and out. */
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "blocks/cb-error.h"
#include "blocks/file/cb-file.h"
#include "blocks/tree/cb-walk.h"
#include "codegen/print/cb-notebook.h"
#include "codegen/print/cb-print.h"
#include "runtime/data/cb-data-private.h"
#include "runtime/data/cb-helpers.h"

static gboolean calls(const CbCompilation *compilation, CbBuiltinId first, CbBuiltinId last) {
  CB_WALK (walk, compilation->core)
    if (walk.block->builtin != NULL && walk.block->builtin->id >= first &&
        walk.block->builtin->id <= last)
      return TRUE;
  return FALSE;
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

static GHashTable *new_file_table(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static gboolean add_input(GHashTable *files, const CbRunOptions *options, const char *name,
                          GError **error) {
  g_autofree char *path = cb_flat_name("", name, cb_name_is_image(name) ? ".pnm" : ".raw");
  const char *copy = path + strlen("/");
  g_autoptr(CbContent) content = cb_data_read(options, name, error);
  if (content == NULL)
    return FALSE;
  if (g_hash_table_contains(files, copy)) {
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
                _("another input's name is too like %s; rename one of them"), name);
    return FALSE;
  }
  CbArray array = cb_content_as_array(content);
  g_hash_table_insert(files, g_strdup(copy), cb_array_encode(&array, copy, NULL));
  return TRUE;
}

/* What cublocks-data holds: the GBytes of each file, by its name. */
static GHashTable *convert_inputs(const CbCompilation *compilation, const CbRunOptions *options,
                                  GError **error) {
  g_autoptr(GHashTable) files = new_file_table();
  g_autoptr(GPtrArray) names = list_names(compilation, options);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < names->len; i++) {
    char *name = names->pdata[i];
    g_autofree char *found = cb_content_is_known(name) ? cb_data_find(options, name, NULL) : NULL;
    if (found != NULL && g_hash_table_add(seen, name) && !add_input(files, options, name, error))
      return NULL;
  }
  return g_steal_pointer(&files);
}

static gboolean write_inputs(const CbCompilation *compilation, const CbRunOptions *options,
                             const char *parent, GError **error) {
  g_autofree char *folder = g_build_filename(parent, "cublocks-data", NULL);
  g_autoptr(GHashTable) files = convert_inputs(compilation, options, error);
  g_autoptr(GList) names = files != NULL ? g_hash_table_get_keys(files) : NULL;
  for (const GList *name = names; name != NULL; name = name->next) {
    g_autofree char *path = g_build_filename(folder, name->data, NULL);
    g_mkdir(folder, 0777);
    if (!cb_file_write(path, g_hash_table_lookup(files, name->data), error))
      return FALSE;
  }
  return files != NULL;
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

char *cb_data_export_notebook(const CbCompilation *compilation, const char *folder,
                              GError **error) {
  g_autoptr(GHashTable) files =
      convert_inputs(compilation, &(CbRunOptions){.folder = folder}, error);
  g_autoptr(CbListing) cuda = cb_print(compilation, CB_TARGET_CUDA);
  return files != NULL ? cb_notebook_wrap(cuda->text, files) : NULL;
}

/* The regular files of a folder, mapped, by name. */
static GHashTable *map_files(const char *parent, const char *name) {
  GHashTable *files = new_file_table();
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
  g_autofree char *text = g_strndup(title, header->title_length);
  shown.title = text;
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
