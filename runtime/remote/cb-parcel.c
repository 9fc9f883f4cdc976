/* Packs a run. File names travel only inside the archive, and every word of a command is quoted. */
#include "runtime/remote/cb-parcel.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/file/cb-file.h"
#include "runtime/native/cb-native.h"

guint cb_remote_seconds(const CbRunOptions *options) {
  return options->limits.seconds > 0 ? options->limits.seconds : CB_REMOTE_SECONDS;
}

gboolean cb_remote_has_launcher(const CbRunOptions *options) {
  return options->launcher != NULL && options->launcher[strspn(options->launcher, " \t")] != '\0';
}

static void append_words(GString *script, const char *const *words) {
  for (; words != NULL && *words != NULL; words++) {
    g_autofree char *quoted = g_shell_quote(*words);
    g_string_append_printf(script, " %s", quoted);
  }
}

static char *write_orders(const CbRunOptions *options, const char *const *build,
                          const char *const *more, GError **error) {
  g_auto(GStrv) launcher = NULL;
  if (cb_remote_has_launcher(options) &&
      !g_shell_parse_argv(options->launcher, NULL, &launcher, NULL)) {
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID, _("The launcher “%s” has an unclosed quote."),
                options->launcher);
    return NULL;
  }
  g_auto(GStrv) environment = cb_native_environment(options, more);
  g_auto(GStrv) argv = cb_native_argv(options, "../program");
  GString *script = g_string_new(NULL);
  g_string_printf(script, "compiler=%s seconds=%u\n", build[0], cb_remote_seconds(options));
  g_string_append(script, "launch() { exec");
  append_words(script, (const char *const *)launcher);
  g_string_append(script, " \"$@\"; }\nbuild() {");
  append_words(script, build);
  g_string_append(script, "; }\nrun() { env");
  append_words(script, (const char *const *)environment);
  append_words(script, (const char *const *)argv);
  g_string_append(script, "; }\n");
  return g_string_free(script, FALSE);
}

/* Gives tar's output. */
static GBytes *run_tar(const char *folder, const char *action, const char *archive,
                       GError **error) {
  g_autoptr(GSubprocess) tar = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, error, "tar", "-C",
                                                folder, action, archive, ".", NULL);
  g_autoptr(GBytes) output = NULL;
  if (tar == NULL || !g_subprocess_communicate(tar, NULL, NULL, &output, NULL, error) ||
      !g_subprocess_wait_check(tar, NULL, error)) {
    g_prefix_error(error, _("Cannot carry the program's files with tar: "));
    return NULL;
  }
  return g_steal_pointer(&output);
}

gboolean cb_parcel_unpack(GBytes *parcel, const char *folder, GError **error) {
  g_autofree char *archive = g_strconcat(folder, ".tar.gz", NULL);
  g_autoptr(GBytes) output =
      cb_file_write(archive, parcel, error) ? run_tar(folder, "-xzmof", archive, error) : NULL;
  return output != NULL;
}

GBytes *cb_parcel_pack(const CbRun *run, CbWorkspace *workspace, const char *const *build,
                       const char *const *environment, GError **error) {
  g_autofree char *orders = write_orders(run->options, build, environment, error);
  if (orders == NULL || !cb_workspace_add(workspace, "order.sh", orders, error) ||
      !cb_workspace_add(workspace, "serve.sh", cb_support_text("serve.sh"), error))
    return NULL;
  return run_tar(workspace->folder, "-czf", "-", error);
}
