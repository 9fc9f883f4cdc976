/* Runs seeded random programs in the simulator and natively, and compares what they print:
 *
 *   compare-random cpu|cuda|opencl FIRST-SEED COUNT */
#include <stdio.h>

#include "runtime/engine/cb-paths.h"
#include "runtime/engine/cb-run.h"
#include "tests/support/random/cb-random.h"

static void keep(G_GNUC_UNUSED CbStream stream, const char *bytes, gsize length, gpointer text) {
  g_string_append_len(text, bytes, (gssize)length);
}

/* NULL if it fails. */
static char *output_on(CbCompilation *compilation, CbEngineId engine) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  CbRunListener listener = {.output = keep, .data = text};
  g_autoptr(CbReport) report =
      cb_run(compilation, &(CbRunOptions){.engine = engine}, &listener, NULL, &error);
  if (report != NULL && !cb_report_failed(report))
    return g_strdup(text->str);
  g_autofree char *reason = report != NULL ? cb_report_to_json(report) : g_strdup(error->message);
  fprintf(stderr, "%s\n", reason);
  return NULL;
}

static gboolean agrees(guint32 seed, CbEngineId engine) {
  CbRandomFlags flags = engine == CB_ENGINE_CPU      ? CB_RANDOM_HOST
                        : engine == CB_ENGINE_OPENCL ? CB_RANDOM_KERNELS
                                                     : CB_RANDOM_KERNELS | CB_RANDOM_WARPS;
  g_autoptr(CbBlock) program = cb_random_program(seed, flags);
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  g_autofree char *simulated = output_on(compilation, CB_ENGINE_SIM);
  g_autofree char *native = output_on(compilation, engine);
  if (simulated != NULL && g_strcmp0(simulated, native) == 0)
    return TRUE;
  fprintf(stderr, "seed %u differs\n", seed);
  return FALSE;
}

int main(int argc, char **argv) {
  CbEngineId engine = CB_ENGINE_AUTO;
  if (argc != 4 || !cb_engine_find(argv[1], &engine)) {
    fputs("usage: compare-random cpu|cuda|opencl FIRST-SEED COUNT\n", stderr);
    return 2;
  }
  guint64 first = g_ascii_strtoull(argv[2], NULL, 10), count = g_ascii_strtoull(argv[3], NULL, 10);
  guint64 n_agreeing = 0;
  cb_locale_init();
  cb_run_keep_ready(&(CbRunOptions){.engine = engine});
  for (guint64 seed = first; seed < first + count; seed++)
    n_agreeing += agrees((guint32)seed, engine);
  cb_run_release();
  printf("%lu of %lu programs agree\n", n_agreeing, count);
  return n_agreeing != count;
}
