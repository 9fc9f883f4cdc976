/* Opens, exports, builds and runs programs. */
#include "tests/codegen/print/cb-print-test.h"

#include "blocks/import/cb-open.h"

static guint setting(const char *name) {
  return g_getenv(name) != NULL ? g_ascii_strtoull(g_getenv(name), NULL, 10) : 1;
}

guint cb_test_rounds(guint count) { return count * setting("CB_SEEDS"); }

guint cb_test_seed(int round) { return setting("CB_FIRST_SEED") + round; }

gboolean cb_test_has_importer(void) {
  g_autofree char *path = cb_test_build_path("blocks/import/cublocks-import");
  return g_file_test(path, G_FILE_TEST_IS_EXECUTABLE);
}

CbBlock *cb_test_open(const char *path) {
  if (g_str_has_suffix(path, ".txt")) {
    g_autofree char *formula = cb_test_read(path);
    return cb_test_program(formula);
  }
  g_autoptr(GError) error = NULL;
  g_autoptr(CbOpened) opened = cb_open(path, CB_OPEN_PLAIN, NULL, &error);
  CB_ASSERT_NO_ERROR(error);
  ck_assert_msg(opened->program != NULL, "%s was refused", path);
  return g_steal_pointer(&opened->program);
}

char *cb_test_export(CbBlock *program, CbTarget target) {
  CbCompileOptions options = {.serial = target == CB_TARGET_C};
  g_autoptr(CbCompilation) compilation = cb_compile(program, &options, NULL);
  g_autoptr(CbDiagnostics) diagnostics = cb_target_check(target, compilation);
  cb_diagnostics_extend(diagnostics, compilation->diagnostics);
  for (guint i = 0; i < diagnostics->len; i++) {
    const CbDiagnostic *diagnostic = diagnostics->pdata[i];
    ck_assert_msg(diagnostic->severity != CB_SEVERITY_ERROR, "line %u: %s", diagnostic->line,
                  diagnostic->message);
  }
  g_autoptr(CbListing) listing = cb_print(compilation, target);
  return g_strdup(listing->text);
}

char *cb_test_save(const char *name, const char *text) {
  char *path = cb_test_scratch_path(name);
  ck_assert(g_file_set_contents(path, text, -1, NULL));
  return path;
}

char *cb_test_run_c(const char *text, gboolean is_strict) {
  g_autofree char *source = cb_test_save("program.c", text);
  g_autofree char *program = g_strconcat(source, ".out", NULL);
  g_autoptr(CbTestRun) build =
      CB_TEST_RUN("cc", is_strict ? "-Wall" : "-w", "-o", program, source, "-lm",
                  strstr(text, "<CL/cl.h>") != NULL ? "-lOpenCL" : "-lm");
  ck_assert_msg(build->status == 0 && *build->err == '\0', "%.3000s", build->err);
  g_autoptr(CbTestRun) run = CB_TEST_RUN(program);
  ck_assert_msg(run->status == 0, "status %d: %.1500s%.1500s", run->status, run->out, run->err);
  return g_steal_pointer(&run->out);
}

void cb_test_assert_prints_as_recorded(const char *path, const char *actual) {
  g_autofree char *recorded = g_strdup_printf("%.*s.out", (int)(strrchr(path, '.') - path), path);
  g_autofree char *expected = cb_test_read(recorded);
  ck_assert_msg(g_str_equal(actual, expected), "%s printed:\n%.3000s", path, actual);
}
