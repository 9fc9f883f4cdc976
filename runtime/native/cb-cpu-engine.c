/* The CPU engine: a program with no kernel, as serial C at -O2. */
#include <glib/gi18n.h>

#include "runtime/native/cb-native.h"
#include "runtime/native/cb-toolkit.h"

static char *processor_name(void) {
  g_autofree char *text = NULL;
  g_autoptr(GRegex) model = g_regex_new("^model name\\s*: (.+)$", G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (g_file_get_contents("/proc/cpuinfo", &text, NULL, NULL) &&
      g_regex_match(model, text, 0, &match))
    return g_match_info_fetch(match, 1);
  return g_strdup(_("CPU"));
}

static gboolean run_on_cpu(CbRun *run, GError **error) {
  g_autoptr(CbDiagnostics) refusals = cb_target_check(CB_TARGET_C, run->compilation);
  cb_diagnostics_extend(run->report->faults, refusals);
  if (cb_diagnostics_have_errors(refusals))
    return TRUE;
  run->report->device = run->options->server == NULL ? processor_name() : g_strdup(_("CPU"));
  CbNativeProgram program = {.unit = CB_UNIT_C, .prelude = cb_support_text("cb-cpu-hooks.h")};
  return cb_native_run(run, &program, error);
}

static void list_cpu(CbDevices *devices, G_GNUC_UNUSED const CbRunOptions *options) {
  g_autofree char *name = processor_name();
  CbDevice *device = cb_devices_add(devices, CB_ENGINE_CPU, name);
  g_autoptr(GError) error = NULL;
  g_autofree char *compiler = cb_find_cc(&error);
  if (compiler == NULL) {
    device->missing = g_strdup(error->message);
    return;
  }
  cb_device_add_property(device, _("Runs"), "%s", _("programs with no kernel, on one core"));
  cb_device_add_property(device, _("Compiler"), "%s", compiler);
}

const CbEngine cb_cpu_engine = {run_on_cpu, list_cpu};
