/* Our end of the two named pipes of cublocks-askpass. */
#include "runtime/remote/cb-prompts.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

#include "runtime/engine/cb-paths.h"

/* For reading and writing both, so that opening it never waits for the other side. */
static int make_pipe(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  return mkfifo(path, 0600) == 0 ? open(path, O_RDWR | O_CLOEXEC) : -1;
}

static GStrv environment_for(const char *folder) {
  g_autofree char *askpass = cb_helper_path("cublocks-askpass");
  GStrv environment = g_environ_setenv(NULL, "SSH_ASKPASS", askpass, TRUE);
  environment = g_environ_setenv(environment, "SSH_ASKPASS_REQUIRE", "force", TRUE);
  return g_environ_setenv(environment, "CUBLOCKS_PROMPTS", folder, TRUE);
}

CbPrompts *cb_prompts_new(const CbRun *run, const char *folder, GError **error) {
  g_autoptr(CbPrompts) prompts = g_new(CbPrompts, 1);
  *prompts = (CbPrompts){.run = run, .environment = environment_for(folder)};
  prompts->questions = make_pipe(folder, "questions");
  prompts->answers = make_pipe(folder, "answers");
  if (prompts->questions >= 0 && prompts->answers >= 0)
    return g_steal_pointer(&prompts);
  g_set_error(error, G_IO_ERROR, g_io_error_from_errno(errno), "%s: %s", folder, g_strerror(errno));
  return NULL;
}

void cb_prompts_free(CbPrompts *prompts) {
  close(prompts->questions);
  close(prompts->answers);
  g_strfreev(prompts->environment);
  g_free(prompts);
}

static void relay(const CbPrompts *prompts, const char *kind, const char *prompt) {
  const CbRunListener *listener = prompts->run->listener;
  if (g_str_equal(kind, "none")) { /* such as "touch your security key" */
    cb_run_note(prompts->run, "%s", prompt);
    return;
  }
  gboolean secret = !g_str_equal(kind, "confirm") && strstr(prompt, "(yes/no") == NULL;
  g_autofree char *answer = listener->ask(prompt, secret, listener->data);
  if (answer == NULL) {
    dprintf(prompts->answers, "\n");
    return;
  }
  dprintf(prompts->answers, "+%.*s\n", (int)MIN(strcspn(answer, "\n"), PIPE_BUF - 2), answer);
  explicit_bzero(answer, strlen(answer));
}

void cb_prompts_answer(gpointer data) {
  const CbPrompts *prompts = data;
  char bytes[PIPE_BUF + 1] = "";
  ssize_t length = read(prompts->questions, bytes, PIPE_BUF);
  for (const char *question = bytes; question < bytes + length; question += strlen(question) + 1) {
    g_autofree char *valid = g_utf8_make_valid(question, -1);
    g_auto(GStrv) parts = g_strsplit(valid, " ", 2);
    if (g_strv_length(parts) == 2)
      relay(prompts, parts[0], g_strstrip(parts[1]));
  }
}
