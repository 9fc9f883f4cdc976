/* Sweeps of one setting. */
#include "runtime/engine/cb-sweep.h"
#include "tests/support/cb-test.h"

static const struct {
  const char *text, *values;
} lists[] = {
    {"64, 100,128,", "64 100 128"},
    {"100..350+100", "100 200 300"},
    {"1, 64 .. 256 * 2", "1 64 128 256"},
    {"-1..1", "-1 0 1"},
    {"0.5, 2.5f", "0.5 2.5f"},
    {"", NULL},
    {"=SUM(A1)", NULL},
    {"0..8*2", NULL},
    {"1..9+0", NULL},
    {"9..1", NULL},
    {"1..999999999999", NULL},
};

CB_LOOP_TEST(lists_of_values_are_read_or_refused, G_N_ELEMENTS(lists)) {
  g_autoptr(GError) error = NULL;
  g_auto(GStrv) values = cb_sweep_parse_values(lists[_i].text, &error);
  g_autofree char *joined = values != NULL ? g_strjoinv(" ", values) : NULL;
  ck_assert_pstr_eq(joined, lists[_i].values);
  ck_assert((error != NULL) == (values == NULL));
}

CB_TEST(each_value_gets_a_row_even_if_it_fails) {
  g_autoptr(CbBlock) program =
      cb_test_program("setting int n = 1; kernel k() {}"
                      "main { for (int i = 0; i < n; i++) { k<<<1, 1>>>(); } return n == 2; }");
  CbCompileOptions compile = {.settings = (const char *const[]){"n=9", NULL}};
  CbRunOptions options = {.engine = CB_ENGINE_SIM, .no_counters = TRUE};
  g_autoptr(GError) error = NULL;
  g_autoptr(CbSweep) sweep = cb_sweep_run(program, "n", (const char *const[]){"0", "2", "3", NULL},
                                          &compile, &options, NULL, NULL, &error);
  CB_ASSERT_NO_ERROR(error);
  g_autofree char *csv = cb_sweep_to_csv(sweep);
  ck_assert_str_eq(csv, "n,exit status,k launches\n0,0,\n2,1,2\n3,0,3\n");
}
