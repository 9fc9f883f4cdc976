/* Starts and watches the test's sshd. */
#include "tests/runtime/engine/cb-test-server.h"

#include <glib/gstdio.h>

#include "tests/runtime/engine/cb-capture.h"

#define SSHD "/usr/sbin/sshd"

gboolean cb_test_server_possible(void) {
  return g_file_test(SSHD, G_FILE_TEST_IS_EXECUTABLE) && cb_test_has_program("ssh");
}

static char *free_port(void) {
  g_autoptr(GSocket) socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
  g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  ck_assert(g_socket_bind(socket, any, TRUE, NULL));
  g_autoptr(GSocketAddress) bound = g_socket_get_local_address(socket, NULL);
  return g_strdup_printf("%u", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
}

CbTestServer *cb_test_server_start(gboolean asks) {
  g_autofree char *folder = cb_test_scratch_path("server");
  g_autofree char *script = cb_test_source_path("tests/runtime/engine/start-sshd");
  g_autofree char *port = free_port();
  g_autofree char *ready = g_build_filename(folder, "pid", NULL);
  CbTestServer *server = g_new(CbTestServer, 1);
  server->home = g_build_filename(folder, "home", NULL);
  server->daemon =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                       script, folder, port, asks ? CB_TEST_PASSPHRASE : "", NULL);
  CB_ASSERT_SOON(g_file_test(ready, G_FILE_TEST_EXISTS));
  g_autofree char *path = g_strconcat(folder, "/bin:", g_getenv("PATH"), NULL);
  g_setenv("PATH", path, TRUE);
  return server;
}

void cb_test_server_free(CbTestServer *server) {
  cb_run_release();
  g_subprocess_force_exit(server->daemon);
  g_object_unref(server->daemon);
  g_free(server->home);
  g_free(server);
}

static void kill_daemons_under(const char *parent) {
  g_autoptr(CbTestRun) children = CB_TEST_RUN("pgrep", "-P", parent, "^sshd");
  g_auto(GStrv) ids = g_strsplit(g_strstrip(children->out), "\n", -1);
  for (char **id = ids; *id != NULL; id++) {
    kill_daemons_under(*id);
    kill((pid_t)g_ascii_strtoll(*id, NULL, 10), SIGKILL);
  }
}

void cb_test_server_drop_links(const CbTestServer *server) {
  kill_daemons_under(g_subprocess_get_identifier(server->daemon));
}

gboolean cb_test_server_is_clean(const CbTestServer *server) {
  g_autofree char *cache = g_build_filename(server->home, ".cache", NULL);
  g_autoptr(GDir) folder = g_dir_open(cache, 0, NULL);
  return g_dir_read_name(folder) == NULL && cb_count_processes_in(cache) == 0;
}
