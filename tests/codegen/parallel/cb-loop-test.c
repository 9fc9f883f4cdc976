#include "tests/codegen/parallel/cb-loop-test.h"

#include "blocks/formula/cb-formula.h"

static void keep_output(G_GNUC_UNUSED CbStream stream, const char *bytes, gsize length,
                        gpointer output) {
  g_string_append_len(output, bytes, (gssize)length);
}

char *cb_diagnostics_text(const CbDiagnostics *diagnostics) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < diagnostics->len; i++) {
    g_autofree char *line = cb_diagnostic_format(diagnostics->pdata[i], "program");
    g_string_append(text, line);
  }
  return g_string_free(text, FALSE);
}

static void fail_with(const CbBlock *program, const char *problem) {
  g_autofree char *formula = cb_formula_write(program);
  g_printerr("%s\n", formula);
  ck_abort_msg("%.2000s", problem);
}

CbOutcome *cb_simulate(CbBlock *program, CbCompileOptions options) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CbCompilation) compilation = cb_compile(program, &options, &error);
  CB_ASSERT_NO_ERROR(error);
  CbOutcome *outcome = g_new(CbOutcome, 1);
  outcome->output = g_string_new(NULL);
  outcome->report =
      cb_run(compilation, &(CbRunOptions){.engine = CB_ENGINE_SIM},
             &(CbRunListener){.output = keep_output, .data = outcome->output}, NULL, &error);
  CB_ASSERT_NO_ERROR(error);
  g_autofree char *faults = cb_diagnostics_text(outcome->report->faults);
  if (cb_report_failed(outcome->report) ||
      outcome->report->faults->len > compilation->diagnostics->len)
    fail_with(program, faults);
  return outcome;
}

void cb_outcome_free(CbOutcome *outcome) {
  cb_report_unref(outcome->report);
  g_string_free(outcome->output, TRUE);
  g_free(outcome);
}

static gboolean words_match(const char *actual, const char *expected) {
  if (g_str_equal(actual, expected))
    return TRUE;
  double got = g_ascii_strtod(actual, NULL), wanted = g_ascii_strtod(expected, NULL);
  return strchr(expected, '.') != NULL &&
         fabs(got - wanted) <= CB_FLOAT_TOLERANCE * MAX(fabs(wanted), 1);
}

CbOutcome *cb_simulate_both(CbBlock *program, CbCompileOptions options) {
  g_autoptr(CbOutcome) serial =
      cb_simulate(program, (CbCompileOptions){options.settings, .serial = TRUE});
  CbOutcome *parallel = cb_simulate(program, options);
  g_auto(GStrv) expected = g_strsplit_set(serial->output->str, " \n", -1);
  g_auto(GStrv) actual = g_strsplit_set(parallel->output->str, " \n", -1);
  ck_assert_uint_gt(serial->output->len, 0);
  ck_assert_uint_eq(g_strv_length(actual), g_strv_length(expected));
  for (guint i = 0; expected[i] != NULL; i++) {
    if (!words_match(actual[i], expected[i]))
      fail_with(program, g_strdup_printf("word %u is %s, and not %s", i, actual[i], expected[i]));
  }
  return parallel;
}

CbOutcome *cb_match_serial(const char *formula, gboolean parallelize) {
  g_autoptr(CbBlock) program = cb_test_program(formula);
  return cb_simulate_both(program, (CbCompileOptions){.parallelize = parallelize});
}

guint64 cb_count_copies(const CbOutcome *outcome, CbCopyDirection direction) {
  guint64 count = 0;
  for (guint i = 0; i < outcome->report->copies->len; i++) {
    const CbCopyReport *copy = &g_array_index(outcome->report->copies, CbCopyReport, i);
    count += copy->direction == direction ? copy->count : 0;
  }
  return count;
}

const CbLoopReport *cb_marked_loop(const CbCompilation *compilation, const char *source,
                                   const char *marker) {
  guint line = 1;
  for (const char *at = source; at < marker; at++)
    line += *at == '\n';
  for (guint i = 0; i < compilation->loops->len; i++) {
    if (g_array_index(compilation->loops, CbLoopReport, i).line == line)
      return &g_array_index(compilation->loops, CbLoopReport, i);
  }
  ck_abort_msg("no loop is reported on line %u", line);
  return NULL;
}
