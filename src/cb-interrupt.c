/* Turns Ctrl-C into a cancellation, so that a run can end its processes and write its report. */
#include <glib-unix.h>
#include <stdio.h>

#include "src/cb-command.h"

static GCancellable *cancellable;
static int caught;

/* The source goes, and its handler with it, so that a second Ctrl-C ends the process at once. */
static gboolean on_signal(gpointer number) {
  g_atomic_int_set(&caught, GPOINTER_TO_INT(number));
  g_cancellable_cancel(cancellable);
  return G_SOURCE_REMOVE;
}

static gpointer watch(gpointer context) {
  while (g_atomic_int_get(&caught) == 0)
    g_main_context_iteration(context, TRUE);
  return NULL;
}

GCancellable *cb_interrupt_cancellable(void) {
  static const int signals[] = {SIGINT, SIGTERM};
  static GMainContext *context;
  if (cancellable != NULL)
    return cancellable;
  cancellable = g_cancellable_new();
  context = g_main_context_new();
  for (guint i = 0; i < G_N_ELEMENTS(signals); i++) {
    g_autoptr(GSource) source = g_unix_signal_source_new(signals[i]);
    g_source_set_callback(source, on_signal, GINT_TO_POINTER(signals[i]), NULL);
    g_source_attach(source, context);
  }
  g_thread_unref(g_thread_new("interrupt", watch, context));
  return cancellable;
}

void cb_interrupt_finish(void) {
  int number = g_atomic_int_get(&caught);
  if (number == 0)
    return;
  fflush(NULL);
  signal(number, SIG_DFL);
  raise(number);
}
