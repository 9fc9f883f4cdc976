/* The table of engines, and how one talks to its run's listener. */
#include "runtime/engine/cb-engine.h"

#include <glib/gi18n.h>

static const CbEngine *const engines[CB_N_ENGINES] = {
    [CB_ENGINE_SIM] = &cb_sim_engine,
    [CB_ENGINE_CUDA] = &cb_cuda_engine,
    [CB_ENGINE_OPENCL] = &cb_opencl_engine,
    [CB_ENGINE_CPU] = &cb_cpu_engine,
};

const CbEngine *cb_engine_get(CbEngineId engine) { return engines[engine]; }

void cb_run_output(const CbRun *run, CbStream stream, const char *bytes, gsize length) {
  if (run->listener->output != NULL && length > 0)
    run->listener->output(stream, bytes, length, run->listener->data);
}

static void send_status(const CbRun *run, CbStatus status) {
  if (run->listener->status != NULL)
    run->listener->status(&status, run->listener->data);
}

void cb_run_phase(const CbRun *run, CbPhase phase, const char *detail) {
  send_status(run, (CbStatus){phase, detail, NAN, NAN});
}

void cb_run_progress(const CbRun *run, const char *detail, double fraction, double seconds_left) {
  send_status(run, (CbStatus){CB_PHASE_RUNNING, detail, fraction, seconds_left});
}

void cb_run_note(const CbRun *run, const char *format, ...) {
  if (run->listener->note == NULL)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  run->listener->note(text, run->listener->data);
}

static char *describe_running(const CbStatus *status) {
  if (status->detail == NULL)
    return g_strdup(_("Running…"));
  if (isnan(status->fraction))
    return g_strdup_printf(_("Running (%s)…"), status->detail);
  if (isnan(status->seconds_left))
    return g_strdup_printf(_("Running (%s): %.0f%% done"), status->detail, 100 * status->fraction);
  return g_strdup_printf(_("Running (%s): %.0f%% done, about %.0f s left"), status->detail,
                         100 * status->fraction, ceil(status->seconds_left));
}

char *cb_status_describe(const CbStatus *status) {
  switch (status->phase) {
  case CB_PHASE_CONNECTING:
    return g_strdup_printf(_("Connecting to %s…"), status->detail);
  case CB_PHASE_BUILDING:
    return status->detail != NULL ? g_strdup_printf(_("Compiling with %s…"), status->detail)
                                  : g_strdup(_("Compiling…"));
  case CB_PHASE_QUEUED:
    return g_strdup_printf(_("Waiting in the queue on %s…"), status->detail);
  case CB_PHASE_RUNNING:
    return describe_running(status);
  }
  g_assert_not_reached();
}
