/* The search on a made-up cost, and the command on the stand-in driver. */
#include "blocks/file/cb-program-file.h"
#include "blocks/formula/cb-formula.h"
#include "runtime/tune/cb-climb.h"
#include "tests/support/cb-test.h"

static const char product[] =
    "setting int n = 64; main { host float a[n][n]; host float c[n][n]; @fill(a, 1);"
    "  @parallel([@range(i, 0, n), @range(j, 0, n)]) {"
    "    c[i][j] = 0; @count(k, 0, n) { c[i][j] += a[i][k] * a[k][j]; } } { @optimise; } }";

static const char plain[] = "main { host float a[5000];"
                            "  @parallel([@range(i, 0, 5000)]) { a[i] = i; } {} @print(a[0]); }";

static CbKnobs knobs_of(const CbBlock *program, const char *setting) {
  g_autoptr(GArray) all = cb_knobs_read(program, (const char *const[]){setting, NULL}, NULL);
  ck_assert_uint_eq(all->len, 1);
  return g_array_index(all, CbKnobs, 0);
}

CB_TEST(knobs_follow_the_settings_and_come_back_as_written) {
  g_autoptr(CbBlock) program = cb_test_program(product);
  ck_assert_int_eq(knobs_of(program, "n=4096").values[CB_KNOB_OUTPUTS_Y], 16);
  CbKnobs knobs = knobs_of(program, NULL);
  knobs.values[CB_KNOB_THREADS_Y] = 2;
  knobs.values[CB_KNOB_DEPTH] = 4;
  cb_knobs_write(program, &knobs);
  cb_knobs_write(program, &knobs);
  CbKnobs again = knobs_of(program, "n=4096");
  g_autofree char *words = cb_knobs_describe(&again);
  g_autofree char *formula = cb_formula_write(program);
  ck_assert_str_eq(words, "threads per block 16 × 2, outputs per thread 4 × 4, tiles 4 steps deep");
  ck_assert_ptr_eq(strstr(formula, "@tile"), g_strrstr(formula, "@tile"));
}

static double cost_of(const CbKnobs *knobs) {
  const int *values = knobs->values;
  if (values[CB_KNOB_OUTPUTS_X] > 4)
    return INFINITY;
  return 1 + fabs(log2(values[CB_KNOB_THREADS_X] / 64.0)) +
         fabs(log2(values[CB_KNOB_DEPTH] / 2.0)) + 1.0 / values[CB_KNOB_OUTPUTS_X];
}

CB_TEST(the_climb_reaches_the_best_values_and_ends) {
  CbKnobs start = {
      .values = {[CB_KNOB_THREADS_X] = 512, [CB_KNOB_OUTPUTS_X] = 1, [CB_KNOB_DEPTH] = 16}};
  CbClimb *climb = cb_climb_new(&start, cost_of(&start));
  while (cb_climb_propose(climb))
    cb_climb_record(climb, cost_of(&climb->trial));
  ck_assert_double_eq(cost_of(&climb->best), 1.25);
  ck_assert_int_eq(climb->best.values[CB_KNOB_THREADS_Y], 0);
  ck_assert_uint_le(climb->tried->len, 25);
  cb_climb_free(climb);
}

static char *save(const char *formula) {
  g_autoptr(CbBlock) program = cb_test_program(formula);
  char *path = cb_test_scratch_path("program.cublocks");
  ck_assert(cb_program_save(program, path, NULL));
  return path;
}

static CbTestRun *tune(const char *path, const char *engine) {
  g_autofree char *cublocks = cb_test_build_path("src/cublocks");
  g_autofree char *driver = cb_test_build_path("tests/runtime/engine/driver");
  g_autofree char *cache = cb_test_scratch_path("cache");
  g_setenv("LD_LIBRARY_PATH", driver, TRUE);
  g_setenv("XDG_CACHE_HOME", cache, TRUE);
  g_unsetenv("CUDA_VISIBLE_DEVICES");
  return CB_TEST_RUN(cublocks, "tune", path, "--on", engine);
}

CB_TEST(the_command_writes_the_best_back) {
  CB_SKIP_UNLESS(cb_test_has_program("nvcc"), "the CUDA toolkit");
  g_autofree char *path = save(plain);
  g_autoptr(CbTestRun) run = tune(path, "cuda");
  g_autofree char *saved = cb_test_read(path);
  ck_assert_msg(run->status == 0, "%s", run->err);
  ck_assert_str_eq(run->out, "");
  CB_ASSERT_CONTAINS(run->err, "The best for compute_a: threads per block 256.");
  CB_ASSERT_CONTAINS(saved, "<threads-per-block>");
}

static const struct {
  const char *formula, *engine, *message;
  int status;
} refusals[] = {
    {plain, "sim", "it needs a real device", 2},
    {"main { @print(1); }", "cuda", "has no parallel loop to tune", 2},
    {"main { int a[9]; @parallel([@range(i, 1, 9)]) { a[i] = a[i - 1]; } {} }", "cuda",
     "[dependence]", 1},
};

CB_LOOP_TEST(a_refusal_leaves_the_file_alone, G_N_ELEMENTS(refusals)) {
  g_autofree char *path = save(refusals[_i].formula);
  g_autofree char *before = cb_test_read(path);
  g_autoptr(CbTestRun) run = tune(path, refusals[_i].engine);
  g_autofree char *after = cb_test_read(path);
  CB_ASSERT_CONTAINS(run->err, refusals[_i].message);
  ck_assert_int_eq(run->status, refusals[_i].status);
  ck_assert_str_eq(after, before);
}
