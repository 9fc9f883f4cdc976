/* A listener that remembers. */
#include "tests/runtime/engine/cb-capture.h"

static void use_own_cache(void) {
  static gboolean done;
  if (done)
    return;
  g_autofree char *cache = cb_test_scratch_path("cache");
  g_setenv("XDG_CACHE_HOME", cache, TRUE);
  done = TRUE;
}

CbCapture *cb_capture_new(void) {
  use_own_cache();
  CbCapture *capture = g_new(CbCapture, 1);
  *capture = (CbCapture){.out = g_string_new(NULL),
                         .err = g_string_new(NULL),
                         .notes = g_string_new(NULL),
                         .phases = g_string_new(NULL),
                         .cancellable = g_cancellable_new()};
  return capture;
}

void cb_capture_free(CbCapture *capture) {
  g_string_free(capture->out, TRUE);
  g_string_free(capture->err, TRUE);
  g_string_free(capture->notes, TRUE);
  g_string_free(capture->phases, TRUE);
  g_object_unref(capture->cancellable);
  g_clear_pointer(&capture->report, cb_report_unref);
  g_clear_error(&capture->error);
  g_free(capture);
}

static void on_output(CbStream stream, const char *bytes, gsize length, gpointer data) {
  CbCapture *capture = data;
  g_string_append_len(stream == CB_STREAM_OUT ? capture->out : capture->err, bytes, length);
  if (capture->on_output != NULL)
    capture->on_output(capture->cancellable);
}

static void on_status(const CbStatus *status, gpointer data) {
  CbCapture *capture = data;
  g_string_append_c(capture->phases, "cbqr"[status->phase]);
  if (status->phase == CB_PHASE_QUEUED && capture->stop_in_queue)
    g_cancellable_cancel(capture->cancellable);
}

static void on_note(const char *text, gpointer data) {
  g_string_append(((CbCapture *)data)->notes, text);
}

void cb_capture_run(CbCapture *capture, const char *formula, CbRunOptions options) {
  g_autoptr(CbBlock) program = cb_test_program(formula);
  CbCompileOptions compile = {.serial = options.engine == CB_ENGINE_CPU};
  g_autoptr(CbCompilation) compilation = cb_compile(program, &compile, NULL);
  CbRunListener listener = {on_output, on_status, on_note, capture->ask, capture};
  capture->report = cb_run(compilation, &options, &listener, capture->cancellable, &capture->error);
}

CbCapture *cb_captured(const char *formula, CbRunOptions options) {
  CbCapture *capture = cb_capture_new();
  cb_capture_run(capture, formula, options);
  CB_ASSERT_NO_ERROR(capture->error);
  return capture;
}

void cb_assert_fault(const CbReport *report, CbDiagnosticKind kind, guint line) {
  ck_assert_uint_eq(report->faults->len, 1);
  const CbDiagnostic *fault = report->faults->pdata[0];
  g_autofree char *text = cb_diagnostic_format(fault, "formula");
  ck_assert_msg(fault->kind == kind && fault->line == line, "%s", text);
  ck_assert_int_eq(report->exit, 1);
}

void cb_assert_data_travels(CbRunOptions options, const char *phases) {
  g_autofree char *input = cb_test_scratch_path(AWKWARD);
  g_autofree char *folder = g_path_get_dirname(input);
  g_autofree char *results = g_build_filename(folder, "my 'results'", NULL);
  ck_assert(g_file_set_contents(input, "1\n2\n3\n", -1, NULL));
  options.folder = folder;
  options.results = results;
  options.arguments = (const char *const[]){AWKWARD, NULL};
  options.keeps_shown = TRUE;
  g_autoptr(CbCapture) run =
      cb_captured("main(int argc, char **argv) { host int a[3]; @load(a, argv[1]); a[2] = 7;"
                  "  @save(a, argv[1]); @show(a, \"a\"); }",
                  options);
  g_autofree char *json = cb_report_to_json(run->report);
  ck_assert_msg(!cb_report_failed(run->report), "%s%.2000s", run->err->str, json);
  ck_assert_str_eq(run->phases->str, phases);
  ck_assert_uint_eq(run->report->shown->len, 1);
  ck_assert_uint_eq(run->report->files->len, 1);
  ck_assert(g_str_has_prefix(run->report->files->pdata[0], results));
  g_autofree char *saved = cb_test_read(run->report->files->pdata[0]);
  ck_assert(g_regex_match_simple("^1\\s+2\\s+7\\s*$", saved, 0, 0));
}

guint cb_count_processes_in(const char *folder) {
  g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
  guint count = 0;
  for (const char *id; (id = g_dir_read_name(processes)) != NULL;) {
    g_autofree char *link = g_build_filename("/proc", id, "cwd", NULL);
    g_autofree char *current = g_file_read_link(link, NULL);
    count += g_ascii_isdigit(*id) && current != NULL && g_str_has_prefix(current, folder);
  }
  return count;
}
