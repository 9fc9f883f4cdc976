/* Starts ssh. Its connection sharing does the keeping, through sockets in a folder of ours. */
#include "runtime/remote/cb-ssh.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "blocks/cb-error.h"

G_LOCK_DEFINE_STATIC(sockets);
static char *sockets;

/* Not under TMPDIR, since the path of a socket must be short. */
static char *control_path_option(void) {
  G_LOCK(sockets);
  if (sockets == NULL) {
    char folder[] = "/tmp/cublocks-XXXXXX";
    sockets = g_strdup(g_mkdtemp(folder));
  }
  char *option = sockets != NULL ? g_strconcat("-oControlPath=", sockets, "/%C", NULL)
                                 : g_strdup("-oControlPath=none");
  G_UNLOCK(sockets);
  return option;
}

CbChild *cb_ssh_start(const char *server, const char *command, const char *const *prompts,
                      GError **error) {
  g_autofree char *ssh = g_find_program_in_path("ssh");
  if (ssh == NULL) {
    g_set_error_literal(error, CB_ERROR, CB_ERROR_UNAVAILABLE,
                        _("ssh was not found. Install OpenSSH's client."));
    return NULL;
  }
  g_autofree char *control_path = control_path_option();
  const char *const argv[] = {ssh,
                              "-T",
                              "-x",
                              "-oRemoteCommand=none",
                              "-oServerAliveInterval=15",
                              "-oControlMaster=auto",
                              "-oControlPersist=15m",
                              control_path,
                              "--",
                              server,
                              command,
                              NULL};
  CbChildOptions options = {.argv = argv, .environment = prompts, .on_terminal = prompts == NULL};
  return cb_child_start(&options, error);
}

static void close_connection(char *socket) {
  char *argv[] = {"ssh", "-S", socket, "-O", "exit", "unused", NULL};
  g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL,
               NULL, NULL, NULL);
  g_unlink(socket);
}

void cb_ssh_disconnect(void) {
  G_LOCK(sockets);
  g_autofree char *path = g_steal_pointer(&sockets);
  G_UNLOCK(sockets);
  g_autoptr(GDir) folder = path != NULL ? g_dir_open(path, 0, NULL) : NULL;
  if (folder == NULL)
    return;
  for (const char *name; (name = g_dir_read_name(folder)) != NULL;) {
    g_autofree char *socket = g_build_filename(path, name, NULL);
    close_connection(socket);
  }
  g_rmdir(path);
}
