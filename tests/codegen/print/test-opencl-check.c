/* What OpenCL refuses, and what it must not. */
#include "codegen/print/opencl/cb-opencl-check.h"
#include "tests/codegen/print/cb-print-test.h"

/* The block at fault stands on line 2. */
static const char *const refused[][2] = {
    {"kernel k(int *a) {\n *a = __shfl_sync(1, 2, 3); }", "warp intrinsics such as __shfl_sync"},
    {"main {\n managed int a[4]; }", "managed memory"},
    {"struct S { int *p; };\n kernel k(S s) { *s.p = 1; }", "pointers inside structs"},
    {"struct S { bool b; };\n kernel k(S s) { }", "holds a bool"},
    {"\n kernel k(int **rows) { }", "pointers in the device's memory"},
    {"kernel k(int *a) { shared int s[1];\n int *p = a; p = s; *p = 1; }", "one kind of memory"},
    {"kernel k(long n) {\n *(int *)n = 1; }", "which memory"},
    {"\n device int f(int n) { return n ? f(n - 1) : 0; }\n kernel k() { f(1); }", "calls itself"},
    {"kernel k() {\n __threadfence(); }", "__threadfence"},
    {"kernel k(char *s) {\n printf(\"%s\", s); }", "only text that is written"},
    {"kernel k() {\n printf(\"%*d\", 1, 2); }", "no * in its formats"},
    {"kernel k(int *a) { } main { pinned int a[1];\n k<<<1, 1>>>(a); }", "pinned"},
    {"kernel k(int n) { int i = @global-index(x);\n if (i >= n) { return; }\n __syncthreads(); }",
     "must reach a barrier"},
    {"device void wait() { __syncthreads(); } kernel k() { bool out = false; "
     "for (;;) { wait(); if (threadIdx.x) { out = true; }\n if (out) { return; } } }",
     "must reach a barrier"},
};

CB_LOOP_TEST(is_refused_on_its_block, G_N_ELEMENTS(refused)) {
  g_autoptr(CbCompilation) compilation = cb_test_compile(refused[_i][0]);
  g_autoptr(CbDiagnostics) refusals = cb_target_check(CB_TARGET_OPENCL, compilation);
  ck_assert_uint_eq(refusals->len, 1);
  const CbDiagnostic *refusal = refusals->pdata[0];
  CB_ASSERT_CONTAINS(refusal->message, refused[_i][1]);
  ck_assert_uint_eq(refusal->line, 2);
}

static const char *const accepted[][2] = {
    {"kernel k(int n) { if (blockIdx.x >= n) { return; } __syncthreads(); }", "barrier("},
    {"kernel k() { __syncthreads(); if (threadIdx.x) { return; } }", "barrier("},
    {"kernel k() { shared int a[2]; shared int b[2]; int *both_[2] = {a, b}; *both_[0] = 1; }",
     "__local int *both_[2] = {a, b};"},
    {"kernel k(int n) { if (n) { shared int n; n = 1; } }", "__local int n_;\n"},
    {"kernel k(float4 *v) { atomicAdd(&v[0].x, 1); }", "__global cb_float4 *v"},
    {"kernel k(int *a) { } void go(int *p) { k<<<1, 1>>>(p); } main { device int a[2]; go(a); }",
     "k(__global int *a)"},
    {"kernel k(int *a) { } void go(int *p) { k<<<1, 1>>>(p); } main { device int a[2]; go(a + 1); }",
     "k(__global int *a, ulong cb_offset_a)"},
};

CB_LOOP_TEST(is_accepted, G_N_ELEMENTS(accepted)) {
  g_autoptr(CbBlock) program = cb_test_program(accepted[_i][0]);
  g_autofree char *text = cb_test_export(program, CB_TARGET_OPENCL);
  g_autofree char *expected = g_strescape(accepted[_i][1], NULL);
  CB_ASSERT_CONTAINS(text, expected);
}

CB_TEST(double_needs_its_extension) {
  g_autoptr(CbCompilation) compilation =
      cb_test_compile("kernel k(float *a) { *a = 0.5; } main { double host_only = 1; }");
  g_autoptr(CbDiagnostics) refusals = cb_diagnostics_new();
  g_autoptr(GArray) requirements = cb_opencl_check(compilation->core, refusals);
  ck_assert_uint_eq(requirements->len, 1);
  ck_assert_str_eq(g_array_index(requirements, CbRequirement, 0).extension, "cl_khr_fp64");
}
