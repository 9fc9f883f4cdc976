/* Packs a run. File names travel only inside the archive, and every word of a command is quoted. */
#include "runtime/remote/cb-parcel.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "blocks/cb-error.h"
#include "blocks/tree/cb-walk.h"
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
  g_auto(GStrv) environment = cb_native_environment(options, NULL, more);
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

/* Links `name` into `inputs`, if it is the name of a file inside `folder`. */
static void offer_input(const char *inputs, GFile *folder, const char *name) {
  g_autoptr(GFile) file = g_file_resolve_relative_path(folder, name);
  g_autofree char *inside = g_file_get_relative_path(folder, file);
  if (inside == NULL || !g_file_test(g_file_peek_path(file), G_FILE_TEST_IS_REGULAR))
    return;
  g_autofree char *path = g_build_filename(inputs, inside, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  g_autoptr(GFile) link = g_file_new_for_path(path);
  g_mkdir_with_parents(parent, 0700);
  g_file_make_symbolic_link(link, g_file_peek_path(file), NULL, NULL);
}

/* A program can name a file only in one of its strings, or in an argument. */
static void gather_inputs(const CbRun *run, const char *scratch) {
  g_autofree char *inputs = g_build_filename(scratch, "inputs", NULL);
  g_mkdir_with_parents(inputs, 0700);
  if (run->options->folder == NULL)
    return;
  g_autoptr(GFile) folder = g_file_new_for_path(run->options->folder);
  CB_WALK (walk, run->compilation->core)
    if (cb_block_is(walk.block, CB_OP_STRING))
      offer_input(inputs, folder, cb_block_text(walk.block, CB_ROLE_TEXT));
  for (const char *const *word = run->options->arguments; word != NULL && *word != NULL; word++)
    offer_input(inputs, folder, *word);
}

static GBytes *archive(const char *folder, GCancellable *cancellable, GError **error) {
  g_autoptr(GSubprocess) tar = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, error, "tar", "-C",
                                                folder, "-czhf", "-", ".", NULL);
  g_autoptr(GBytes) bytes = NULL;
  if (tar == NULL || !g_subprocess_communicate(tar, NULL, cancellable, &bytes, NULL, error) ||
      !g_subprocess_wait_check(tar, NULL, error)) {
    g_prefix_error(error, _("Cannot pack the program's files: "));
    return NULL;
  }
  return g_steal_pointer(&bytes);
}

GBytes *cb_parcel_pack(const CbRun *run, CbWorkspace *workspace, const char *const *build,
                       const char *const *environment, GError **error) {
  g_autofree char *orders = write_orders(run->options, build, environment, error);
  if (orders == NULL || !cb_workspace_add(workspace, "order.sh", orders, error) ||
      !cb_workspace_add(workspace, "serve.sh", cb_support_text("serve.sh"), error))
    return NULL;
  gather_inputs(run, workspace->folder);
  return archive(workspace->folder, run->cancellable, error);
}
