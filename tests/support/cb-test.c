/* Files, programs and commands for tests. */
#include "tests/support/cb-test.h"

#include <stdio.h>
#include <sys/wait.h>

#include "blocks/formula/cb-formula.h"

void cb_test_skip(const char *test, const char *what) {
  printf("SKIP %.*s: needs %s\n",
         (int)(strlen(test) - (g_str_has_suffix(test, "_body") ? strlen("_body") : 0)), test, what);
  fflush(stdout);
}

gboolean cb_test_has_program(const char *name) {
  g_autofree char *path = g_find_program_in_path(name);
  return path != NULL;
}

char *cb_test_source_path(const char *relative) {
  return g_build_filename(CB_SOURCE_DIR, relative, NULL);
}

char *cb_test_build_path(const char *relative) {
  return g_build_filename(CB_BUILD_DIR, relative, NULL);
}

static int compare_paths(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const GPtrArray *cb_test_files(const char *relative, const char *suffix) {
  static GPtrArray *kept;
  g_autofree char *folder = cb_test_source_path(relative);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new();
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;)
    if (g_str_has_suffix(name, suffix))
      g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
  g_ptr_array_sort(paths, compare_paths);
  if (kept == NULL)
    kept = g_ptr_array_new();
  g_ptr_array_add(kept, paths);
  return paths;
}

char *cb_test_read(const char *path) {
  char *text = NULL;
  ck_assert_msg(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
  return text;
}

void cb_test_assert_golden(const char *actual, const char *path) {
  if (g_getenv("CB_UPDATE_GOLDEN") != NULL)
    ck_assert(g_file_set_contents(path, actual, -1, NULL));
  g_autofree char *expected = cb_test_read(path);
  g_auto(GStrv) found = g_strsplit(actual, "\n", -1);
  g_auto(GStrv) wanted = g_strsplit(expected, "\n", -1);
  for (guint i = 0; found[i] != NULL || wanted[i] != NULL; i++)
    ck_assert_msg(g_strcmp0(found[i], wanted[i]) == 0, "%s:%u:\nexpected %.500s\n   found %.500s",
                  path, i + 1, wanted[i] != NULL ? wanted[i] : "the end",
                  found[i] != NULL ? found[i] : "the end");
}

CbBlock *cb_test_program(const char *formula) {
  g_autoptr(GError) error = NULL;
  CbBlock *program = cb_formula_parse_program(formula, &error);
  CB_ASSERT_NO_ERROR(error);
  return program;
}

CbCompilation *cb_test_compile(const char *formula) {
  g_autoptr(CbBlock) program = cb_test_program(formula);
  CbCompilation *compilation = cb_compile(program, NULL, NULL);
  for (guint i = 0; i < compilation->diagnostics->len; i++) {
    const CbDiagnostic *diagnostic = compilation->diagnostics->pdata[i];
    g_autofree char *text = cb_diagnostic_format(diagnostic, "formula");
    ck_assert_msg(diagnostic->severity != CB_SEVERITY_ERROR, "%s", text);
  }
  return compilation;
}

CbTestRun *cb_test_run(const char *const *argv) {
  g_autoptr(GError) error = NULL;
  CbTestRun *run = g_new0(CbTestRun, 1);
  int status = 0;
  g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run->out, &run->err,
               &status, &error);
  CB_ASSERT_NO_ERROR(error);
  run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  return run;
}

void cb_test_run_free(CbTestRun *run) {
  g_free(run->out);
  g_free(run->err);
  g_free(run);
}
