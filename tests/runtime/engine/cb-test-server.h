/* A real sshd on the loopback address, with keys, a home and an ssh configuration of its own. */
#pragma once

#include <gio/gio.h>

#define CB_TEST_SERVER "lab"
#define CB_TEST_PASSPHRASE "it's \"secret\" $HOME"

typedef struct {
  GSubprocess *daemon;
  char *home;
} CbTestServer;

gboolean cb_test_server_possible(void);
/* From now on the `ssh` on PATH knows CB_TEST_SERVER. If `asks`, it has to ask about the host key
 * and for CB_TEST_PASSPHRASE. */
CbTestServer *cb_test_server_start(gboolean asks);
void cb_test_server_free(CbTestServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbTestServer, cb_test_server_free)

/* Kills the server's side of every connection. */
void cb_test_server_drop_links(const CbTestServer *server);
/* No process and no folder of a run is left. */
gboolean cb_test_server_is_clean(const CbTestServer *server);
