/* A language changes what cuBlocks says, and nothing that it makes. */
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "blocks/file/cb-program-file.h"
#include "tests/translations/cb-test-locale.h"

#define PROGRAM                                                                                    \
  "setting float scale = 1.5f;"                                                                    \
  "main { host float a[2]; @load(a, \"in.csv\"); a[1] *= scale * 1e-3; @save(a, \"out.csv\");"     \
  "  printf(\"%.2f %g %g\\n\", a[0], a[1], atof(\"0.125\")); }"
#define SOURCE "int main() { double x = 1234.5e-2 + 0.25f; return x > 0.5; }"

/* Each runs in a folder of its own, with `cublocks` as $0, and prints what it made. */
static const struct {
  const char *command, *number;
} jobs[] = {
    {"\"$0\" export p.cublocks --set scale=2.25", "2.25"},
    {"\"$0\" export p.cublocks --target opencl", "1.5f"},
    {"\"$0\" run p.cublocks --on sim --set scale=2.5 && cat p.results/*", "0.50 0.005625 0.125"},
    {"\"$0\" run p.cublocks --on cpu --set scale=2.5 && cat p.results/*", "0.50 0.005625 0.125"},
    /* Times differ from run to run, so only their form is compared. */
    {"\"$0\" run \"$CB_SOURCE_DIR/samples/convolution-parallel.cublocks\" --on cpu --results ."
     " --report r.json >&2 && sed -E 's/[0-9]+/9/g' r.json |"
     " grep -oE '9[.,]9' | uniq",
     "9.9"},
};

static CbTestRun *run_in_new_folder(const char *command) {
  g_autofree char *path = cb_test_scratch_path("p.cublocks");
  g_autofree char *folder = g_path_get_dirname(path);
  g_autoptr(CbBlock) program = cb_test_program(PROGRAM);
  ck_assert(cb_program_save(program, path, NULL) && g_chdir(folder) == 0);
  ck_assert(g_file_set_contents("in.csv", "0.5\n2.25\n", -1, NULL));
  ck_assert(g_file_set_contents("source.c", SOURCE, -1, NULL));
  g_setenv("XDG_CACHE_HOME", folder, TRUE);
  g_autofree char *cublocks = cb_test_build_path("src/cublocks");
  return CB_TEST_RUN("sh", "-c", command, cublocks);
}

static void assert_same_in_every_language(const char *command, const char *number) {
  g_autoptr(CbTestRun) english = run_in_new_folder(command);
  ck_assert_msg(english->status == 0, "%.3000s", english->err);
  CB_ASSERT_CONTAINS(english->out, number);
  for (guint i = 0; i < cb_test_catalogues()->len; i++) {
    CB_SPEAK_OR_SKIP(cb_test_catalogues()->pdata[i]);
    g_autoptr(CbTestRun) other = run_in_new_folder(command);
    ck_assert_msg(g_str_equal(other->out, english->out), "%s gave:\n%.3000s", command, other->out);
  }
}

CB_LOOP_TEST(no_locale_changes_a_number, G_N_ELEMENTS(jobs)) {
  assert_same_in_every_language(jobs[_i].command, jobs[_i].number);
}

static gboolean has_importer(void) {
  g_autofree char *path = cb_test_build_path("blocks/import/cublocks-import");
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

CB_TEST(no_locale_changes_an_import) {
  CB_SKIP_UNLESS(has_importer(), "the importer");
  assert_same_in_every_language("\"$0\" import source.c -o s.cublocks && cat s.cublocks", "0.25f");
}

CB_LOOP_TEST(the_importer_speaks_the_language, cb_test_catalogues()->len) {
  CB_SKIP_UNLESS(has_importer(), "the importer");
  CB_SPEAK_OR_SKIP(cb_test_catalogues()->pdata[_i]);
  g_autoptr(CbTestRun) run =
      run_in_new_folder("echo 'int main() { asm(\"\"); }' >a.c; \"$0\" import a.c -o a.cublocks");
  CB_ASSERT_CONTAINS(run->err, _("blocks cannot express assembly code"));
}

static GBytes *save_again(const char *path) {
  g_autoptr(CbBlock) program = cb_program_load(path, NULL);
  ck_assert_ptr_nonnull(program);
  return cb_program_write(program, 0);
}

CB_LOOP_TEST(an_example_is_saved_with_the_same_bytes, cb_test_catalogues()->len) {
  const GPtrArray *samples = cb_test_files("samples", ".cublocks");
  g_autoptr(GPtrArray) english = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  for (guint i = 0; i < samples->len; i++)
    g_ptr_array_add(english, save_again(samples->pdata[i]));
  CB_SPEAK_OR_SKIP(cb_test_catalogues()->pdata[_i]);
  for (guint i = 0; i < samples->len; i++) {
    g_autoptr(GBytes) other = save_again(samples->pdata[i]);
    ck_assert_msg(g_bytes_equal(other, english->pdata[i]), "%s", (char *)samples->pdata[i]);
  }
}
