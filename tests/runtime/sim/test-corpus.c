/* The shared programs, and random ones, give what a real GPU or compiler gives. */
#include "tests/runtime/sim/cb-simulate.h"
#include "tests/support/random/cb-random.h"

#define N_HOST_SEEDS 12
#define N_KERNEL_SEEDS 40

static const GPtrArray *programs(void) { return cb_test_files("tests/corpus/programs", ".cu"); }
static const GPtrArray *loops(void) { return cb_test_files("tests/corpus/loops", ".c"); }
static const GPtrArray *good(void) { return cb_test_files("tests/corpus/faults", ".good.cu"); }
static const GPtrArray *bad(void) { return cb_test_files("tests/corpus/faults", ".bad.cu"); }

static void assert_prints_its_output(const char *path) {
  g_autoptr(CbCompilation) compilation = cb_compile_file(path);
  g_autoptr(CbCapture) capture = cb_simulate_compilation(compilation, (CbRunOptions){0});
  g_autofree char *out_path = g_strdup_printf("%.*s.out", (int)(strrchr(path, '.') - path), path);
  g_autofree char *expected = cb_test_read(out_path);
  g_autofree char *faults = cb_capture_faults(capture);
  ck_assert_msg(!cb_report_failed(capture->report), "%s: %s", path, faults);
  ck_assert_str_eq(capture->out->str, expected);
}

CB_LOOP_TEST(program_prints_its_output, programs()->len) {
  assert_prints_its_output(programs()->pdata[_i]);
}

CB_LOOP_TEST(loop_prints_its_output, loops()->len) { assert_prints_its_output(loops()->pdata[_i]); }

CB_LOOP_TEST(fixed_program_prints_its_output, good()->len) {
  assert_prints_its_output(good()->pdata[_i]);
}

CB_LOOP_TEST(fault_is_reported_once_where_it_is_marked, bad()->len) {
  g_autoptr(CbCompilation) compilation = cb_compile_file(bad()->pdata[_i]);
  g_autoptr(CbCapture) capture = cb_simulate_compilation(compilation, (CbRunOptions){0});
  g_autofree char *source = cb_test_read(bad()->pdata[_i]);
  g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
  ck_assert_uint_eq(capture->report->faults->len, 1);
  const CbDiagnostic *fault = capture->report->faults->pdata[0];
  g_autofree char *mark = g_strconcat("// fault: ", cb_diagnostic_kind_name(fault->kind), NULL);
  CB_ASSERT_CONTAINS(lines[fault->line - 1], mark);
  ck_assert_int_eq(capture->report->exit, 1);
  if (fault->kind == CB_DIAGNOSTIC_RACE)
    CB_ASSERT_CONTAINS(lines[fault->other_line - 1], mark);
}

CB_LOOP_TEST(random_host_program_agrees_with_the_compiler, N_HOST_SEEDS) {
  g_autofree char *formula = cb_random_formula(_i + 1, CB_RANDOM_HOST);
  g_autoptr(CbCapture) native = cb_captured(formula, (CbRunOptions){.engine = CB_ENGINE_CPU});
  cb_assert_prints(formula, native->out->str);
}

CB_LOOP_TEST(random_kernels_have_no_fault_and_ignore_the_checks, N_KERNEL_SEEDS) {
  g_autofree char *formula = cb_random_formula(_i + 1, CB_RANDOM_KERNELS | CB_RANDOM_WARPS);
  g_autoptr(CbCapture) checked = cb_simulate(formula);
  g_autoptr(CbCapture) unchecked =
      cb_captured(formula, (CbRunOptions){.engine = CB_ENGINE_SIM, .no_checks = TRUE});
  g_autofree char *faults = cb_capture_faults(checked);
  ck_assert_msg(!cb_report_failed(checked->report), "%s", faults);
  ck_assert_str_eq(checked->out->str, unchecked->out->str);
}

/* Such an edit makes wild pointers, endless loops and races; none may harm this process. */
CB_LOOP_TEST(mutated_programs_end_with_a_report, 10) {
  for (guint32 seed = _i * 25; seed < (_i + 1) * 25U; seed++) {
    g_autoptr(CbBlock) program = cb_random_program(seed, CB_RANDOM_KERNELS | CB_RANDOM_WARPS);
    cb_random_mutate(program, seed);
    g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
    g_autoptr(CbCapture) capture = cb_simulate_compilation(
        compilation, (CbRunOptions){.limits = {.steps = 5000000, .memory = 1 << 26}});
    ck_assert(cb_report_failed(capture->report) == (capture->report->exit != 0));
  }
}
