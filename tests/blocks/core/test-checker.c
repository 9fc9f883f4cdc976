#include "blocks/check/cb-check.h"
#include "blocks/check/cb-query.h"
#include "blocks/tree/cb-walk.h"
#include "tests/support/cb-test.h"

#define KERNEL "kernel k(float a[]) { a[0] = 1; } "

static const struct {
  const char *formula, *expected;
} mistakes[] = {
    {"main { if (?) {} }", "the condition is missing [empty-socket]"},
    {"main { float a[4]; a[1.5] = 0; }", "the index must be a whole number"},
    {"main { float a[4]; float x = a + 1; }", "Pick one element"},
    {"main { float a[4]; a[1][2] = 0; }", "fewer dimensions"},
    {"main { int total = 0; totl = 1; }", "Did you mean “total”?"},
    {"main { int x; int x; }", "[duplicate-name]"},
    {"void f() {} kernel f() {}", "[duplicate-name]"},
    {"main { goto end; int x = 1; end: }", "jumps over the making of “x”"},
    {"main { goto end; { end: } }", "no label called “end” follows"},
    {"main { again: if (1) { goto again; } }", "no label called “again” follows"},
    {"main {} main {}", "already a main program"},
    {"main { @declare(local, int, \"two words\"); }", "[bad-name]"},
    {"main { int i = threadIdx.x; }", "works only on the device"},
    {"main { __syncthreads(); }", "works only on the device"},
    {"kernel k() { host float a[4]; }", "works only on the host"},
    {"int g; kernel k() { g = 1; }", "[wrong-memory-space]"},
    {KERNEL "main { host float a[4]; k<<<1, 1>>>(a); }",
     "a kernel cannot see [wrong-memory-space]"},
    {"main { device float d[4]; d[0] = 1; }", "[wrong-memory-space]"},
    {"main { device float d[4]; @fill(d, 1); }", "[wrong-memory-space]"},
    {KERNEL "main { k<<<1, 1>>>(); }", "has 1 parameter, but is given 0"},
    {KERNEL "main { device int d[4]; k<<<1, 1>>>(d); }", "[wrong-arguments]"},
    {KERNEL "main { device float d[4]; k(d); }", "is a kernel"},
    {KERNEL "main { device float d[4]; k<<<1, (64, 32)>>>(d); }", "asks for 2048 [bad-launch]"},
    {KERNEL "main { device float d[4]; k<<<4 / 64, 64>>>(d); }", "Round the number of blocks up"},
    {KERNEL "main { device float d[4]; @cover(k, [d], [1, 1 << 20], [1, 2]); }", "along y"},
    {KERNEL "main { device float d[4]; k<<<1, 1, 50000>>>(d); }", "50000 bytes of shared memory"},
    {"kernel k() bounds(64) {} main { k<<<1, 128>>>(); }", "at most 64 threads"},
    {"device void f() { shared float t[10000]; } kernel k() { shared float s[4000]; f(); }",
     "56000 bytes"},
    {"constant float c[20000];", "[limit]"},
    {"kernel k(int n) { shared float s[n]; }", "[not-constant]"},
    {"kernel k() { shared int s = 0; }", "cannot have a first value"},
    {"main { constant float c[4]; }", "settings and globals"},
    {"constant float c[4]; kernel k() { c[0] = 1; }", "only read constant memory"},
    {"setting int n = 4; main { n = 5; }", "cannot be changed"},
    {"setting int n = 5000000000;", "does not fit in int"},
    {"main { host float a[4]; device float d[4]; @copy(to_host, d, a); }", "[bad-copy]"},
    {"main { host float a[8]; device float d[4]; @copy(to_device, d, a); }", "has only 4"},
    {"main { host int a[4]; device float d[4]; @copy(to_device, d, a); }", "holds float"},
    {"main { host int a[4]; host float b[4]; @compare(a, b); }", "holds int"},
    {"main { float a[4]; @free(a); }", "[bad-free]"},
    {"void f(float a[]) { @fill(a, 0); }", "must be an array of numbers"},
    {"void f(float m[][]) {} main { host float a[4]; f(a); }", "has 2 dimensions"},
    {"void f(float m[][3]) {} main { float a[2][4]; f(a); }", "rows of “a” are 4 long"},
    {"kernel k(float a[]) { atomicMin(&a[0], 1); }", "no atomicMin for float"},
    {"main { printf(\"%d\", 1.5); }", "%d cannot print"},
    {"main { int n; printf(\"%n\", &n); }", "nothing that %n can print"},
    {"managed const int s = 1;", "managed memory cannot be const"},
    {"constant float t[1] = {1e300};", "does not fit in float"},
    {"struct S { dim3 d; }; constant S c;", "use uint3"},
    {"main { break; }", "no loop around"},
    {"int f(int x) { if (x) return 1; }", "[missing-return]"},
    {"main { goto end; int x = 1; end: }", "jumps over the making of “x”"},
    {"main { switch (1) { case 1: case 1: } }", "another case"},
    {"main { int i = 3; @count(i, 0, i) {} }", "used in the block that makes it"},
    {"main { int x = x + 1; }", "[uninitialized]"},
    {"main { int x = 1 / 0; }", "[division-by-zero]"},
    {"main { float x = 1.5f % 2; }", "use fmod"},
};

static char *check(CbBlock *program, guint *count) {
  g_autoptr(CbDiagnostics) found = cb_check(program);
  GString *all = g_string_new(NULL);
  for (guint i = 0; i < found->len; i++) {
    const CbDiagnostic *diagnostic = found->pdata[i];
    ck_assert_ptr_nonnull(cb_block_find(program, diagnostic->block));
    g_autofree char *text = cb_diagnostic_format(diagnostic, "file");
    g_string_append(all, text);
  }
  *count = found->len;
  return g_string_free(all, FALSE);
}

CB_LOOP_TEST(a_mistake_is_reported_once_on_a_block, G_N_ELEMENTS(mistakes)) {
  g_autoptr(CbBlock) program = cb_test_program(mistakes[_i].formula);
  guint count = 0;
  g_autofree char *text = check(program, &count);
  CB_ASSERT_CONTAINS(text, mistakes[_i].expected);
  ck_assert_msg(count == 1, "%s", text);
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  ck_assert_uint_eq(compilation->diagnostics->len, 1);
}

CB_TEST(all_mistakes_are_reported_in_one_pass) {
  g_autoptr(CbBlock) program =
      cb_test_program("kernel k() { x = 1; }\nmain {\nif (?) {}\nk<<<1, 4096>>>();\n}");
  guint count = 0;
  g_autofree char *text = check(program, &count);
  ck_assert_uint_eq(count, 3);
  CB_ASSERT_CONTAINS(text, "file:1: error: nothing called “x”");
  CB_ASSERT_CONTAINS(text, "file:3: error: the condition");
  CB_ASSERT_CONTAINS(text, "file:4: error: a block of “k”");
}

CB_TEST(loose_and_disabled_blocks_are_left_alone) {
  g_autoptr(CbBlock) program = cb_test_program("@loose { x = ?; } main { y = ?; }");
  cb_block_child(cb_program_main(program), CB_ROLE_BODY)->flags |= CB_BLOCK_DISABLED;
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  ck_assert_uint_eq(compilation->diagnostics->len, 0);
  ck_assert_uint_eq(cb_block_count(compilation->core), 3);
}

static const struct {
  const char *statement;
  gboolean matters;
} signs[] = {
    {"int i = threadIdx.x - 1;", FALSE},
    {"if (threadIdx.x - 1 >= 0) {}", TRUE},
    {"if (threadIdx.x < 16) {}", FALSE},
    {"if (threadIdx.x < n) {}", TRUE},
    {"float f = threadIdx.x - n;", TRUE},
    {"int i = (threadIdx.x - 1) / 2;", TRUE},
    {"a[threadIdx.x - 1] = 0;", TRUE},
    {"int i = min(threadIdx.x, n);", TRUE},
    {"for (int j = 0; j < blockDim.x; j++) {}", FALSE},
    {"for (int j = 0; j < blockDim.x; j++) { j -= n; }", TRUE},
};

CB_LOOP_TEST(the_sign_of_an_index_matters_only_below_zero, G_N_ELEMENTS(signs)) {
  g_autofree char *formula =
      g_strdup_printf("kernel k(float *a, int n) { %s }", signs[_i].statement);
  g_autoptr(CbCompilation) compilation = cb_test_compile(formula);
  const CbBlock *thread = NULL;
  CB_WALK (walk, compilation->core)
    thread = cb_block_is(walk.block, CB_OP_THREAD) ? walk.block : thread;
  ck_assert_int_eq(cb_block_sign_matters(thread), signs[_i].matters);
}

CB_TEST(names_are_offered_by_scope) {
  g_autoptr(CbBlock) program = cb_test_program(
      "setting int n = 1; void f(int p) { int a; { int hidden; } for (int i = 0; i < n; i++) { break; int later; } } main { int other; }");
  const CbBlock *here = NULL;
  CB_WALK (walk, program)
    here = cb_block_is(walk.block, CB_OP_BREAK) ? walk.block : here;
  g_autoptr(GPtrArray) visible = cb_position_visible(cb_block_position(here));
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < visible->len; i++)
    g_string_append_printf(names, "%s ", cb_block_name(visible->pdata[i]));
  ck_assert_str_eq(names->str, "i a p f n ");
}

CB_TEST(a_disabled_value_or_parameter_is_a_mistake) {
  g_autoptr(CbBlock) program = cb_test_program("int f(int n) { return n; }");
  CB_WALK (walk, program)
    if (cb_block_name(walk.block) == g_intern_string("n"))
      walk.block->flags |= CB_BLOCK_DISABLED;
  g_autoptr(CbDiagnostics) diagnostics = cb_check(program);
  ck_assert_uint_eq(diagnostics->len, 2);
}

CB_TEST(a_struct_that_keeps_doubling_meets_a_limit) {
  g_autoptr(GString) formula = g_string_new("struct S0 { char c; };");
  for (int i = 1; i < 40; i++)
    g_string_append_printf(formula, "struct S%d { S%d a; S%d b; };", i, i - 1, i - 1);
  g_autoptr(CbBlock) program = cb_test_program(formula->str);
  g_autoptr(CbDiagnostics) diagnostics = cb_check(program);
  ck_assert_uint_gt(diagnostics->len, 0);
  CB_ASSERT_CONTAINS(((CbDiagnostic *)diagnostics->pdata[0])->message, "more than 1023 parts");
}

CB_TEST(a_flood_of_mistakes_is_cut_short) {
  g_autoptr(GString) formula = g_string_new("main {");
  for (int i = 0; i < 1500; i++)
    g_string_append(formula, "break;");
  g_autoptr(CbBlock) program = cb_test_program(g_string_append(formula, "}")->str);
  g_autoptr(CbDiagnostics) diagnostics = cb_check(program);
  ck_assert_uint_eq(diagnostics->len, 1001);
  CB_ASSERT_CONTAINS(((CbDiagnostic *)diagnostics->pdata[1000])->message, "1000 of 1500");
}
