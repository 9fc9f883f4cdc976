/* Finds cuBlocks' files from where the running program is, so an installed tree can move. */
#include "runtime/engine/cb-paths.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <locale.h>
#include <unistd.h>

#include "runtime/engine/cb-folders.h"
#include "runtime/engine/cb-run.h"

#define HELPER_DIR CB_LIBEXEC_DIR "/cublocks"

/* NULL for a program that is in neither of the folders that programs install in. */
static char *installed_prefix(void) {
  static const char *const homes[] = {"/" CB_BIN_DIR, "/" HELPER_DIR};
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname(program != NULL ? program : "");
  for (guint i = 0; i < G_N_ELEMENTS(homes); i++)
    if (g_str_has_suffix(folder, homes[i]))
      return g_strndup(folder, strlen(folder) - strlen(homes[i]) + 1);
  return NULL;
}

static char *locate(const char *installed, const char *uninstalled, const char *name) {
  g_autofree char *prefix = installed_prefix();
  g_autofree char *folder = prefix != NULL ? g_canonicalize_filename(installed, prefix) : NULL;
  return g_build_filename(folder != NULL ? folder : uninstalled, name, NULL);
}

char *cb_data_path(const char *name) {
  const char *source = g_str_has_prefix(name, "samples") ? CB_SOURCE_DIR : CB_SOURCE_DIR "/data";
  return locate(CB_DATA_DIR "/cublocks", source, name);
}

char *cb_helper_path(const char *name) {
  const char *built =
      g_str_equal(name, "cublocks-window") ? CB_BUILD_DIR "/src/window" : CB_BUILD_DIR "/src";
  return locate(HELPER_DIR, built, name);
}

void cb_locale_init(void) {
  setlocale(LC_ALL, "");
  setlocale(LC_NUMERIC, "C");
  g_autofree char *folder = locate(CB_LOCALE_DIR, CB_BUILD_DIR "/data/translations", NULL);
  bindtextdomain(GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

char *cb_results_folder(const char *path) {
  g_autofree char *absolute = g_canonicalize_filename(path != NULL ? path : "untitled", NULL);
  g_autofree char *folder = g_path_get_dirname(absolute);
  g_autofree char *stem = g_path_get_basename(absolute);
  char *suffix = strrchr(stem, '.');
  if (suffix != NULL)
    *suffix = '\0';
  g_autofree char *name = g_strconcat(stem, ".results", NULL);
  if (path != NULL && g_access(folder, W_OK) == 0)
    return g_build_filename(folder, name, NULL);
  return g_build_filename(g_get_user_data_dir(), "cublocks", name, NULL);
}
