/* The user's own ssh, with one connection to each server kept for later runs. */
#pragma once

#include "runtime/native/cb-child.h"

/* `command` is read by the user's shell on `server`. With no `prompts`, which is the environment
 * of a CbPrompts, ssh asks on the terminal. */
CbChild *cb_ssh_start(const char *server, const char *command, const char *const *prompts,
                      GError **error);
/* Closes the connections that were kept. */
void cb_ssh_disconnect(void);
