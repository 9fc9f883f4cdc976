/* Our side of the talk with native/support/serve.sh, all through one ssh command. */
#include "runtime/remote/cb-remote.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "runtime/native/cb-faults.h"
#include "runtime/native/support/cb-events.h"
#include "runtime/remote/cb-parcel.h"
#include "runtime/remote/cb-prompts.h"
#include "runtime/remote/cb-ssh.h"

/* Unpacks the parcel, whose length follows, and serves it. It is one line in single quotes, which
 * every login shell reads alike. The folder is under HOME because a cluster's nodes share that. */
#define UNPACK_AND_SERVE                                                                           \
  "sh -c 'umask 077; mkdir -p \"$HOME/.cache\" && "                                                \
  "d=$(mktemp -d \"$HOME/.cache/cublocks-XXXXXX\") || exit; "                                      \
  "clean() { cd; rm -rf \"$d\"; }; trap clean EXIT; trap exit HUP PIPE TERM; "                     \
  "cd \"$d\" && head -c \"$1\" | tar xzmof - && sh serve.sh serve' sh "

#define BEAT_MS 5000       /* serve.sh ends the job once these stop coming */
#define TIMEOUT_STATUS 124 /* of timeout(1) */

typedef struct {
  CbMonitor *monitor;
  const CbRunOptions *options;
  gboolean connected, building;
  int status;       /* of the launcher; -1 until the server has sent all */
  gsize frame_seen; /* of the frame that opens the program's standard output */
  GByteArray *results;
} Visit;

static void on_connected(Visit *visit, G_GNUC_UNUSED const char *rest) {
  visit->connected = TRUE;
  g_string_truncate(visit->monitor->log, 0);
  if (cb_remote_has_launcher(visit->options))
    cb_run_phase(visit->monitor->run, CB_PHASE_QUEUED, visit->options->server);
}

static void on_building(Visit *visit, G_GNUC_UNUSED const char *rest) {
  visit->building = TRUE;
  g_string_truncate(visit->monitor->log, 0);
  cb_run_phase(visit->monitor->run, CB_PHASE_BUILDING, visit->monitor->run->report->compiler);
}

static void on_no_compiler(Visit *visit, G_GNUC_UNUSED const char *rest) {
  g_clear_error(&visit->monitor->error);
  g_set_error(&visit->monitor->error, CB_ERROR, CB_ERROR_UNAVAILABLE,
              _("%s was not found. Put it on PATH in your shell's start-up file there."),
              visit->monitor->run->report->compiler);
}

static void on_results(Visit *visit, const char *encoded) {
  gsize length = 0;
  g_autofree guchar *bytes = g_base64_decode(encoded, &length);
  g_byte_array_append(visit->results, bytes, length);
}

static void on_ended(Visit *visit, const char *status) {
  CbMonitor *monitor = visit->monitor;
  g_autoptr(GBytes) parcel = g_bytes_new_static(visit->results->data, visit->results->len);
  if (visit->results->len > 0 && monitor->error == NULL)
    cb_parcel_unpack(parcel, monitor->folder, &monitor->error);
  visit->status = (guint8)g_ascii_strtoull(status, NULL, 10);
}

static gboolean on_event(const char *name, const char *rest, gpointer visit) {
  static const struct {
    const char *name;
    void (*handle)(Visit *visit, const char *rest);
  } events[] = {
      {"connected", on_connected}, {"building", on_building}, {"no-compiler", on_no_compiler},
      {"results", on_results},     {"ended", on_ended},
  };
  for (guint i = 0; i < G_N_ELEMENTS(events); i++) {
    if (g_str_equal(name, events[i].name)) {
      events[i].handle(visit, rest);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean on_output(CbStream stream, const char *bytes, gsize length, gpointer data) {
  Visit *visit = data;
  for (; stream == CB_STREAM_OUT && visit->frame_seen < strlen(CB_FRAME) && length > 0; length--)
    visit->frame_seen = *bytes++ == CB_FRAME[visit->frame_seen] ? visit->frame_seen + 1 : 0;
  cb_monitor_read(stream, bytes, length, visit->monitor);
  return TRUE;
}

/* What kept the job from telling us how it ended, or NULL. */
static const char *find_mishap(const Visit *visit) {
  const CbMonitor *monitor = visit->monitor;
  if (!visit->connected)
    return _("Cannot connect, or cannot make a folder there.");
  if (visit->status < 0)
    return _("The connection was lost. The job there ends by itself.");
  if (!visit->building)
    return _("The launcher did not start the job.");
  if (!monitor->ended && !monitor->not_built && visit->status != TIMEOUT_STATUS)
    return _("The server ended the job.");
  return NULL;
}

static void conclude(const Visit *visit) {
  CbMonitor *monitor = visit->monitor;
  CbReport *report = monitor->run->report;
  const char *mishap = find_mishap(visit);
  if (monitor->error == NULL && mishap != NULL) {
    g_autofree char *log = g_strstrip(g_utf8_make_valid(monitor->log->str, monitor->log->len));
    g_set_error(&monitor->error, CB_ERROR, CB_ERROR_UNAVAILABLE, "%s%s%s", mishap,
                *log != '\0' ? "\n" : "", log);
  }
  g_prefix_error(&monitor->error, "%s: ", visit->options->server);
  if (visit->status == TIMEOUT_STATUS && !monitor->ended)
    cb_add_time_limit(report, cb_remote_seconds(visit->options));
  if (report->device != NULL) {
    g_autofree char *device = g_steal_pointer(&report->device);
    report->device = g_strdup_printf(_("%s on %s"), device, visit->options->server);
  }
}

static void visit_server(CbMonitor *monitor, GBytes *parcel, CbPrompts *prompts) {
  const CbRun *run = monitor->run;
  g_autofree char *command = g_strdup_printf(UNPACK_AND_SERVE "%zu", g_bytes_get_size(parcel));
  const char *const *asking = prompts != NULL ? (const char *const *)prompts->environment : NULL;
  g_autoptr(CbChild) ssh = cb_ssh_start(run->options->server, command, asking, &monitor->error);
  if (ssh == NULL)
    return;
  g_autoptr(GByteArray) results = g_byte_array_new();
  Visit visit = {.monitor = monitor, .options = run->options, .status = -1, .results = results};
  monitor->on_event = on_event;
  monitor->data = &visit;
  if (prompts != NULL)
    cb_child_watch(ssh, prompts->questions, cb_prompts_answer, prompts);
  cb_child_send(ssh, g_bytes_get_data(parcel, NULL), g_bytes_get_size(parcel));
  cb_child_keep_alive(ssh, BEAT_MS);
  cb_child_follow(ssh, on_output, &visit, run->cancellable, 0);
  monitor->on_event = NULL;
  monitor->data = NULL;
  conclude(&visit);
}

void cb_remote_run(CbMonitor *monitor, CbWorkspace *workspace, const char *const *build,
                   const char *const *environment) {
  const CbRun *run = monitor->run;
  cb_run_phase(run, CB_PHASE_CONNECTING, run->options->server);
  g_autoptr(GBytes) parcel = cb_parcel_pack(run, workspace, build, environment, &monitor->error);
  g_autoptr(CbPrompts) prompts = NULL;
  if (parcel != NULL && run->listener->ask != NULL)
    prompts = cb_prompts_new(run, workspace->folder, &monitor->error);
  if (monitor->error == NULL)
    visit_server(monitor, parcel, prompts);
}
