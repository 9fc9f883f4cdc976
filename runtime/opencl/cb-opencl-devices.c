/* A small program lists the devices. That keeps drivers, each with a compiler of its own, out of
 * our process, and it works exactly when a user's program could be built and run. */
#include "runtime/opencl/cb-opencl-devices.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "codegen/print/helpers/cb-helpers.h"
#include "runtime/native/cb-toolkit.h"
#include "runtime/native/cb-workspace.h"
#include "runtime/opencl/cb-opencl-resources.h"

enum { NAME, VENDOR, VERSION, EXTENSIONS, UNITS, MEMORY, LOCAL_MEMORY, GROUP_SIZE, N_FIELDS };

const char *cb_opencl_support_text(const char *name) {
  g_autofree char *path = g_strconcat("/cublocks/opencl/support/", name, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(cb_opencl_get_resource(), path, 0, NULL);
  return g_bytes_get_data(bytes, NULL); /* it is not compressed, so it lies in the program */
}

const char *cb_opencl_missing_files(void) {
  return _("OpenCL's headers and loader are not installed. On Debian or Ubuntu, install "
           "ocl-icd-opencl-dev.");
}

static CbListing *lister_source(void) {
  g_autoptr(CbHelpers) helpers = cb_helpers_new(CB_DIALECT_OPENCL_HOST);
  cb_helpers_need(helpers, "gpu_find_device");
  CbWriter *writer = cb_writer_new();
  cb_helpers_write_headers(helpers, writer);
  cb_helpers_write_definitions(helpers, writer);
  cb_write_verbatim(writer, cb_opencl_support_text("cb-opencl-lister.h"));
  return cb_writer_finish(writer);
}

/* What the command printed, or NULL if it failed. */
static char *output_of(const CbWorkspace *workspace, const char *const *argv) {
  g_autofree char *output = NULL;
  int status = 0;
  gboolean worked = g_spawn_sync(workspace->folder, (char **)argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL,
                                 NULL, NULL, &output, NULL, &status, NULL) &&
                    g_spawn_check_wait_status(status, NULL);
  return worked ? g_utf8_make_valid(output, -1) : NULL;
}

static char *run_lister(GError **error) {
  g_autofree char *cc = cb_find_cc(error);
  g_autoptr(CbWorkspace) workspace = cc != NULL ? cb_workspace_new(error) : NULL;
  g_autoptr(CbListing) source = lister_source();
  if (workspace == NULL || !cb_workspace_add(workspace, "list.c", source->text, error))
    return NULL;
  g_autofree char *built =
      output_of(workspace, (const char *[]){cc, "-o", "list", "list.c", "-lOpenCL", NULL});
  g_autofree char *lines =
      built != NULL ? output_of(workspace, (const char *[]){"./list", NULL}) : NULL;
  if (lines != NULL && *lines != '\0')
    return g_strchomp(g_steal_pointer(&lines));
  g_set_error_literal(error, CB_ERROR, CB_ERROR_UNAVAILABLE,
                      built == NULL ? cb_opencl_missing_files()
                                    : _("No OpenCL driver has a device here. Install the one for "
                                        "your GPU, or pocl-opencl-icd to use the CPU."));
  return NULL;
}

static void add_size(CbDevice *device, const char *label, const char *bytes) {
  g_autofree char *size =
      g_format_size_full(g_ascii_strtoull(bytes, NULL, 10), G_FORMAT_SIZE_IEC_UNITS);
  cb_device_add_property(device, label, "%s", size);
}

static void add_device(CbDevices *devices, const char *line) {
  g_auto(GStrv) fields = g_strsplit(line, "\t", -1);
  if (g_strv_length(fields) < N_FIELDS) /* some drivers chatter on standard output */
    return;
  CbDevice *device = cb_devices_add(devices, CB_ENGINE_OPENCL, g_strstrip(fields[NAME]));
  cb_device_add_property(device, _("Vendor"), "%s", fields[VENDOR]);
  cb_device_add_property(device, _("Version"), "%s", g_strstrip(fields[VERSION]));
  cb_device_add_property(device, _("Compute units"), "%s", fields[UNITS]);
  add_size(device, _("Memory"), fields[MEMORY]);
  add_size(device, _("Local memory of a work-group"), fields[LOCAL_MEMORY]);
  cb_device_add_property(device, _("Work-items in a work-group"), "%s", fields[GROUP_SIZE]);
  cb_device_add_property(device, _("Doubles"), "%s",
                         strstr(fields[EXTENSIONS], "cl_khr_fp64") != NULL ? _("yes") : _("no"));
}

void cb_opencl_list_devices(CbDevices *devices, G_GNUC_UNUSED const CbRunOptions *options) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text = run_lister(&error);
  if (text == NULL) {
    cb_devices_add(devices, CB_ENGINE_OPENCL, "OpenCL")->missing = g_strdup(error->message);
    return;
  }
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    add_device(devices, *line);
}
