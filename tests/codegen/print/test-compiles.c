/* A program that passes the checker always compiles. */
#include "tests/codegen/print/cb-print-test.h"
#include "tests/support/random/cb-random.h"

#define MUTANTS_IN_A_BATCH 60

/* `option` says which warnings count. */
static void assert_nvcc_is_silent(const char *text, const char *option) {
  g_autofree char *source = cb_test_save("program.cu", text);
  g_autofree char *object = g_strconcat(source, ".o", NULL);
  g_autoptr(CbTestRun) run = CB_TEST_RUN("nvcc", option, "-c", "-o", object, source);
  if (run->status != 0 || *run->err != '\0')
    g_printerr("%s", run->err); /* Check's messages are short */
  ck_assert(run->status == 0 && *run->err == '\0');
}

/* Starting nvcc takes most of its time, so programs share a file, each in a namespace. */
static GString *start_batch(void) {
  GString *batch = g_string_new(NULL);
  static const char *const headers[] = {"assert", "float",  "limits", "math",
                                        "stdint", "stdio",  "stdlib", "sys/time",
                                        "time",   "string", "errno",  "sys/stat"};
  for (guint i = 0; i < G_N_ELEMENTS(headers); i++)
    g_string_append_printf(batch, "#include <%s.h>\n", headers[i]);
  return batch;
}

static void add_to_batch(GString *batch, const char *label, const char *text) {
  g_string_append_printf(batch, "namespace program%zu {\n#line 1 \"%s\"\n", batch->len, label);
  g_string_append_printf(batch, "%s}\n", text);
}

static GPtrArray *real_programs(void) {
  GPtrArray *paths = g_ptr_array_new();
  g_ptr_array_extend(paths, (GPtrArray *)cb_test_files("samples", ".cublocks"), NULL, NULL);
  g_ptr_array_extend(paths, (GPtrArray *)cb_test_files("tests/codegen/print/inputs", ".txt"), NULL,
                     NULL);
  if (cb_test_has_importer())
    g_ptr_array_extend(paths, (GPtrArray *)cb_test_files("tests/corpus/programs", ".cu"), NULL,
                       NULL);
  return paths;
}

CB_TEST(real_programs_compile_with_no_warning) {
  CB_SKIP_UNLESS(cb_test_has_program("nvcc"), "nvcc");
  g_autoptr(GPtrArray) paths = real_programs();
  g_autoptr(GString) batch = start_batch();
  for (guint i = 0; i < paths->len; i++) {
    g_autoptr(CbBlock) program = cb_test_open(paths->pdata[i]);
    g_autofree char *text = cb_test_export(program, CB_TARGET_CUDA);
    add_to_batch(batch, paths->pdata[i], text);
  }
  assert_nvcc_is_silent(batch->str, "-Xcompiler=-Wall");
}

/* It compares values with themselves, and so on, which deserves its warnings. */
CB_LOOP_TEST(random_program_with_hostile_names_compiles, cb_test_rounds(3)) {
  CB_SKIP_UNLESS(cb_test_has_program("nvcc"), "nvcc");
  g_autoptr(CbBlock) program =
      cb_random_program(cb_test_seed(_i), CB_RANDOM_WARPS | CB_RANDOM_HOSTILE);
  g_autofree char *text = cb_test_export(program, CB_TARGET_CUDA);
  assert_nvcc_is_silent(text, "-w");
}

CB_LOOP_TEST(hostile_names_do_not_change_what_a_program_prints, cb_test_rounds(4)) {
  g_autoptr(CbBlock) program = cb_random_program(cb_test_seed(_i), CB_RANDOM_HOST);
  g_autofree char *plain = cb_test_export(program, CB_TARGET_C);
  cb_random_make_hostile(program, cb_test_seed(_i));
  g_autofree char *hostile = cb_test_export(program, CB_TARGET_C);
  g_autofree char *expected = cb_test_run_c(plain, FALSE), *actual = cb_test_run_c(hostile, FALSE);
  CB_ASSERT_CONTAINS(expected, "end\n");
  ck_assert_str_eq(actual, expected);
}

CB_LOOP_TEST(host_code_means_the_same_in_cuda_and_c, cb_test_rounds(2)) {
  CB_SKIP_UNLESS(cb_test_has_program("nvcc"), "nvcc");
  g_autoptr(CbBlock) program = cb_random_program(cb_test_seed(_i), CB_RANDOM_HOSTILE);
  g_autofree char *c = cb_test_export(program, CB_TARGET_C);
  g_autofree char *cuda = cb_test_export(program, CB_TARGET_CUDA);
  g_autofree char *source = cb_test_save("program.cu", cuda);
  g_autofree char *executable = g_strconcat(source, ".out", NULL);
  g_autoptr(CbTestRun) build = CB_TEST_RUN("nvcc", "-w", "-o", executable, source);
  ck_assert_msg(build->status == 0, "%.3000s", build->err);
  g_autoptr(CbTestRun) run = CB_TEST_RUN(executable);
  g_autofree char *expected = cb_test_run_c(c, FALSE);
  ck_assert_str_eq(run->out, expected);
}

static void print_for_every_target(const CbCompilation *compilation) {
  for (CbTarget target = CB_TARGET_CUDA; target <= CB_TARGET_C; target++) {
    g_autoptr(CbListing) listing = cb_print(compilation, target);
    g_ptr_array_unref(cb_target_check(target, compilation));
    ck_assert(g_utf8_validate(listing->text, (gssize)listing->length, NULL));
  }
}

/* The CUDA of a mutant that the checker passes, or NULL. Either way it must print. */
static char *try_mutant(const CbBlock *original, guint seed) {
  g_autoptr(CbBlock) mutant = cb_block_clone(original);
  for (guint edit = 0; edit <= seed % 2; edit++)
    cb_random_mutate(mutant, 2 * seed + edit);
  g_autoptr(CbCompilation) compilation = cb_compile(mutant, NULL, NULL);
  print_for_every_target(compilation);
  if (cb_diagnostics_have_errors(compilation->diagnostics))
    return NULL;
  g_autoptr(CbListing) listing = cb_print(compilation, CB_TARGET_CUDA);
  return g_strdup(listing->text);
}

CB_LOOP_TEST(mutants_print_and_those_that_pass_compile, cb_test_rounds(1)) {
  g_autoptr(GPtrArray) paths = real_programs();
  g_autoptr(GPtrArray) originals = g_ptr_array_new_with_free_func((GDestroyNotify)cb_block_free);
  for (guint i = 0; i < paths->len; i++)
    g_ptr_array_add(originals, cb_test_open(paths->pdata[i]));
  g_autoptr(GString) batch = start_batch();
  for (guint seed = 10000 * cb_test_seed(_i), passed = 0; passed < MUTANTS_IN_A_BATCH; seed++) {
    g_autofree char *text = try_mutant(originals->pdata[seed % originals->len], seed);
    g_autofree char *label =
        g_strdup_printf("%s, seed %u", (char *)paths->pdata[seed % paths->len], seed);
    if (text != NULL)
      add_to_batch(batch, label, text);
    passed += text != NULL;
  }
  CB_SKIP_UNLESS(cb_test_has_program("nvcc"), "nvcc");
  assert_nvcc_is_silent(batch->str, "-w");
}
