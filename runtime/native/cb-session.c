/* Reads the events that support/ writes. A program can write anything, so none is trusted. */
#include "runtime/native/cb-session.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/tree/cb-walk.h"
#include "runtime/native/cb-faults.h"

static guint64 integer(const char *field) { return g_ascii_strtoull(field, NULL, 10); }

static double real(const char *field) { return g_ascii_strtod(field, NULL); }

/* The outermost block with this id, or NULL. */
static const CbBlock *find_block(CbSession *session, CbBlockId id) {
  if (session->blocks == NULL) {
    session->blocks = g_hash_table_new(NULL, NULL);
    CB_WALK (walk, session->run->compilation->core)
      if (!g_hash_table_contains(session->blocks, GUINT_TO_POINTER(walk.block->id)))
        g_hash_table_insert(session->blocks, GUINT_TO_POINTER(walk.block->id), walk.block);
  }
  return id != 0 ? g_hash_table_lookup(session->blocks, GUINT_TO_POINTER(id)) : NULL;
}

static CbKernelReport *find_kernel(const CbSession *session, const char *field) {
  const GArray *kernels = session->listing->kernels;
  if (integer(field) >= kernels->len)
    return NULL;
  return cb_report_kernel(session->run->report,
                          g_array_index(kernels, CbEntity, integer(field)).block);
}

static guint number_stream(CbSession *session, const char *field) {
  gpointer handle = GSIZE_TO_POINTER(integer(field));
  if (handle != NULL && !g_hash_table_contains(session->streams, handle))
    g_hash_table_insert(session->streams, handle,
                        GUINT_TO_POINTER(g_hash_table_size(session->streams) + 1));
  return GPOINTER_TO_UINT(g_hash_table_lookup(session->streams, handle));
}

static CbActivity read_activity(CbSession *session, char **fields) {
  const CbBlock *block = find_block(session, integer(fields[0]));
  return (CbActivity){.block = block != NULL ? block->id : 0,
                      .line = block != NULL ? block->line : 0,
                      .stream = number_stream(session, fields[1]),
                      .start = real(fields[2]),
                      .ms = real(fields[3])};
}

static void on_launch(CbSession *session, char **fields) {
  CbActivity launch = read_activity(session, fields);
  launch.kernel = find_kernel(session, fields[4]);
  for (guint axis = 0; axis < 3; axis++) {
    launch.grid[axis] = integer(fields[5 + axis]);
    launch.threads[axis] = integer(fields[8 + axis]);
  }
  if (launch.kernel != NULL)
    cb_report_add_activity(session->run->report, &launch);
}

static void on_copy(CbSession *session, char **fields) {
  CbActivity copy = read_activity(session, fields);
  copy.direction = integer(fields[4]) % CB_N_COPY_DIRECTIONS;
  copy.bytes = integer(fields[5]);
  cb_report_add_activity(session->run->report, &copy);
}

static double or_unmeasured(double value) { return value > 0 ? value : NAN; }

static void on_resources(CbSession *session, char **fields) {
  CbKernelReport *kernel = find_kernel(session, fields[0]);
  if (kernel == NULL)
    return;
  kernel->registers = (int)integer(fields[1]);
  kernel->shared = integer(fields[2]);
  kernel->local = integer(fields[3]);
  kernel->occupancy = or_unmeasured(real(fields[4]));
}

static void on_device(CbSession *session, char **fields) {
  CbReport *report = session->run->report;
  report->copy_speed = or_unmeasured(real(fields[0]));
  g_free(report->device);
  report->device = g_utf8_make_valid(fields[1], -1);
}

static void on_loops(CbSession *session, char **fields) {
  session->run->report->loops_ms = real(fields[0]);
}

static void on_fault(CbSession *session, char **fields) {
  CbDiagnosticKind kind = CB_DIAGNOSTIC_CUDA_ERROR;
  cb_diagnostic_kind_find(fields[1], &kind);
  cb_add_device_fault(session->run->report, kind, find_block(session, integer(fields[0])),
                      fields[2]);
}

static void on_crash(CbSession *session, char **fields) {
  cb_add_crash(session->run->report, find_block(session, integer(fields[0])),
               (int)integer(fields[1]));
  session->ended = TRUE;
}

static void on_exit_status(CbSession *session, char **fields) {
  session->run->report->exit = (guint8)integer(fields[0]);
  session->ended = TRUE;
}

static void on_start(CbSession *session, G_GNUC_UNUSED char **fields) {
  session->started = TRUE;
  cb_run_phase(session->run, CB_PHASE_RUNNING, NULL);
}

static void on_found(CbSession *session, G_GNUC_UNUSED char **fields) { session->found = TRUE; }

static void on_not_built(CbSession *session, G_GNUC_UNUSED char **fields) {
  session->not_built = TRUE;
}

static const struct {
  const char *name;
  guint fields;
  void (*handle)(CbSession *session, char **fields);
} events[] = {
    {"launch", 11, on_launch}, {"resources", 5, on_resources}, {"copy", 6, on_copy},
    {"device", 2, on_device},  {"loops", 1, on_loops},         {"fault", 3, on_fault},
    {"crash", 2, on_crash},    {"exit", 1, on_exit_status},    {"start", 0, on_start},
    {"found", 0, on_found},    {"not-built", 0, on_not_built},
};

static void on_event(const char *name, const char *rest, gpointer data) {
  CbSession *session = data;
  if (session->on_event != NULL && session->on_event(name, rest, session->data))
    return;
  if (session->error == NULL)
    session->error = cb_missing_error(name, rest);
  for (guint i = 0; i < G_N_ELEMENTS(events); i++) {
    if (!g_str_equal(name, events[i].name))
      continue;
    g_auto(GStrv) fields = g_strsplit(rest, "\t", (int)events[i].fields);
    if (g_strv_length(fields) >= events[i].fields)
      events[i].handle(session, fields);
  }
}

static void on_text(const char *bytes, gsize length, gpointer data) {
  CbSession *session = data;
  if (session->started)
    cb_run_output(session->run, CB_STREAM_ERR, bytes, length);
  else
    g_string_append_len(session->log, bytes, length);
}

CbSession *cb_session_new(CbRun *run, const CbListing *listing) {
  CbSession *session = g_new(CbSession, 1);
  *session = (CbSession){.run = run,
                         .listing = listing,
                         .log = g_string_new(NULL),
                         .frames = {.text = on_text, .event = on_event, .data = session},
                         .streams = g_hash_table_new(NULL, NULL)};
  return session;
}

void cb_session_free(CbSession *session) {
  cb_frames_finish(&session->frames);
  g_string_free(session->log, TRUE);
  g_clear_error(&session->error);
  g_clear_pointer(&session->blocks, g_hash_table_unref);
  g_hash_table_unref(session->streams);
  g_free(session);
}

gboolean cb_session_read(CbStream stream, const char *bytes, gsize length, gpointer data) {
  CbSession *session = data;
  gboolean found = session->found;
  if (stream == CB_STREAM_OUT)
    cb_run_output(session->run, stream, bytes, length);
  else
    cb_frames_feed(&session->frames, bytes, length);
  return session->found == found;
}

void cb_session_follow(CbSession *session, CbChild *child) {
  const CbRun *run = session->run;
  guint seconds = run->options->limits.seconds;
  CbChildState state = cb_child_follow(child, cb_session_read, session, run->cancellable, seconds);
  if (state == CB_CHILD_TIMED_OUT)
    cb_add_time_limit(run->report, seconds);
  if (state != CB_CHILD_DONE || session->ended)
    return;
  int status = cb_child_wait(child);
  if (status >= 0)
    run->report->exit = status;
  else if (session->started)
    cb_add_crash(run->report, NULL, -status);
  else
    g_string_append(session->log, g_strsignal(-status));
}

static void start_timeline_at_zero(GArray *timeline) {
  double first = NAN;
  for (guint i = 0; i < timeline->len; i++)
    first = fmin(first, g_array_index(timeline, CbActivity, i).start);
  for (guint i = 0; i < timeline->len; i++)
    g_array_index(timeline, CbActivity, i).start -= first;
}

static void report_failed_build(CbSession *session, const char *log) {
  g_autoptr(GRegex) place = g_regex_new("program\\.cu?[(:](\\d+)[^\\n]*error", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  g_autofree char *line =
      g_regex_match(place, log, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
  CbBlockId id = line != NULL ? cb_listing_block_at_line(session->listing, integer(line)) : 0;
  cb_add_failed_build(session->run->report, find_block(session, id), log);
}

gboolean cb_session_finish(CbSession *session, GError **error) {
  if (g_cancellable_is_cancelled(session->run->cancellable))
    return TRUE;
  CbReport *report = session->run->report;
  g_autofree char *log = g_strstrip(g_utf8_make_valid(session->log->str, session->log->len));
  if (session->error == NULL && session->not_built)
    report_failed_build(session, log);
  else if (session->error == NULL && !session->started &&
           !cb_diagnostics_have_errors(report->faults))
    session->error =
        g_error_new(CB_ERROR, CB_ERROR_UNAVAILABLE, _("The program could not start. %s"), log);
  if (session->error != NULL) {
    g_propagate_error(error, g_steal_pointer(&session->error));
    return FALSE;
  }
  start_timeline_at_zero(report->timeline);
  return TRUE;
}
