/* Where a CUDA toolkit and a C compiler may be. */
#include "runtime/native/cb-toolkit.h"

#include <glib/gi18n.h>
#include <glob.h>
#include <stdlib.h>

#include "blocks/cb-error.h"

static gboolean is_program(const char *path) {
  return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) && !g_file_test(path, G_FILE_TEST_IS_DIR);
}

static gboolean is_chosen(const CbRunOptions *options) {
  return options->nvcc != NULL && *options->nvcc != '\0';
}

/* The last match first, which among versions is the newest. */
static void add_matches(GPtrArray *paths, const char *pattern) {
  glob_t found = {0};
  glob(pattern, 0, NULL, &found);
  for (gsize i = found.gl_pathc; i > 0; i--)
    g_ptr_array_add(paths, g_strdup(found.gl_pathv[i - 1]));
  globfree(&found);
}

static void add_toolkit_of(GPtrArray *toolkits, const char *nvcc) {
  g_autofree char *real = nvcc != NULL ? realpath(nvcc, NULL) : NULL;
  if (real != NULL)
    g_ptr_array_add(toolkits, g_canonicalize_filename("../..", real));
}

static GPtrArray *list_toolkits(const CbRunOptions *options) {
  GPtrArray *toolkits = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *on_path = g_find_program_in_path("nvcc");
  add_toolkit_of(toolkits, is_chosen(options) ? options->nvcc : NULL);
  add_toolkit_of(toolkits, on_path);
  if (g_getenv("CUDA_PATH") != NULL) {
    g_ptr_array_add(toolkits, g_strdup(g_getenv("CUDA_PATH")));
    return toolkits;
  }
  add_matches(toolkits, "/usr/local/cuda");
  add_matches(toolkits, "/usr/local/cuda-*");
  add_matches(toolkits, "/opt/cuda");
  return toolkits;
}

static char *search_for_nvcc(const CbRunOptions *options) {
  g_autofree char *path = g_find_program_in_path("nvcc");
  g_autoptr(GPtrArray) toolkits = list_toolkits(options);
  for (guint i = 0; path == NULL && i < toolkits->len; i++) {
    path = g_build_filename(toolkits->pdata[i], "bin", "nvcc", NULL);
    if (!is_program(path))
      g_clear_pointer(&path, g_free);
  }
  return g_steal_pointer(&path);
}

char *cb_find_nvcc(const CbRunOptions *options, GError **error) {
  if (is_chosen(options)) {
    if (is_program(options->nvcc))
      return g_canonicalize_filename(options->nvcc, NULL);
    g_set_error(error, CB_ERROR, CB_ERROR_UNAVAILABLE,
                _("The nvcc chosen in the preferences, %s, is not there."), options->nvcc);
    return NULL;
  }
  char *path = search_for_nvcc(options);
  if (path == NULL)
    g_set_error_literal(error, CB_ERROR, CB_ERROR_UNAVAILABLE,
                        _("nvcc was not found. Install the CUDA toolkit, or set CUDA_PATH to it."));
  return path;
}

char *cb_find_cc(GError **error) {
  char *path = g_find_program_in_path("cc");
  if (path == NULL)
    g_set_error_literal(error, CB_ERROR, CB_ERROR_UNAVAILABLE,
                        _("No C compiler (cc) was found. Install gcc or clang."));
  return path;
}

GStrv cb_nvrtc_candidates(const CbRunOptions *options) {
  static const char *const names[] = {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12",
                                      "libnvrtc.so.11.2"};
  static const char *const folders[] = {"lib64", "lib"};
  g_autoptr(GPtrArray) toolkits = list_toolkits(options);
  GPtrArray *candidates = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  for (guint toolkit = 0; toolkit < toolkits->len; toolkit++)
    for (guint folder = 0; folder < G_N_ELEMENTS(folders); folder++)
      for (guint name = 0; name < G_N_ELEMENTS(names); name++)
        g_ptr_array_add(candidates, g_build_filename(toolkits->pdata[toolkit], folders[folder],
                                                     names[name], NULL));
  for (guint name = 0; name < G_N_ELEMENTS(names); name++)
    g_ptr_array_add(candidates, g_strdup(names[name]));
  return (GStrv)g_ptr_array_free(candidates, FALSE);
}
