/* The locale is German, for its decimal comma, and LANGUAGE picks the catalogue. */
#include "tests/translations/cb-test-locale.h"

#include "runtime/engine/cb-paths.h"

#define COMMA_LOCALE "de_DE.UTF-8"

const GPtrArray *cb_test_catalogues(void) { return cb_test_files("data/translations", ".po"); }

/* It takes seconds to make, so it is kept in the build folder. */
static gboolean make_comma_locale(const char *folder) {
  g_autofree char *path = g_build_filename(folder, COMMA_LOCALE, NULL);
  g_autofree char *numbers = g_build_filename(path, "LC_NUMERIC", NULL);
  if (g_file_test(numbers, G_FILE_TEST_EXISTS))
    return TRUE;
  if (!cb_test_has_program("localedef"))
    return FALSE;
  g_autoptr(CbTestRun) run = CB_TEST_RUN("localedef", "-i", "de_DE", "-f", "UTF-8", path);
  return run->status == 0;
}

gboolean cb_test_speak(const char *catalogue) {
  g_autofree char *folder = cb_test_build_path("tests/translations");
  if (!make_comma_locale(folder))
    return FALSE;
  g_autofree char *language = g_path_get_basename(catalogue);
  *strrchr(language, '.') = '\0';
  g_setenv("LANGUAGE", language, TRUE);
  g_setenv("LOCPATH", folder, TRUE);
  g_setenv("LC_ALL", COMMA_LOCALE, TRUE);
  g_autoptr(CbTestRun) point = CB_TEST_RUN("locale", "decimal_point");
  ck_assert_str_eq(point->out, ",\n");
  cb_locale_init();
  return TRUE;
}
