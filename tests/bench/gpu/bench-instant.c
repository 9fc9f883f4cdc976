/* bench-instant CUBLOCKS FILE...: the time from an edit to its result, on a real GPU.
 *
 * It times nvcc on the exported file, a cold `cublocks run`, and the window's path through a ready
 * worker. Every cache is emptied first, as if the edit had touched both host and device code. */
#include <stdio.h>
#include <stdlib.h>

#include "blocks/file/cb-program-file.h"
#include "codegen/print/cb-print.h"
#include "runtime/cuda/cb-gpus.h"

#define ROUNDS 3

static char *scratch;

static void require(gboolean condition, const char *what, const GError *error) {
  if (condition)
    return;
  fprintf(stderr, "%s failed. %s\n", what, error != NULL ? error->message : "");
  exit(1);
}

static double ms_since(gint64 start) { return (g_get_monotonic_time() - start) / 1e3; }

/* In the script, $0 is the scratch folder, and $1 and $2 are the arguments. */
static double time_script(const char *script, const char *first, const char *second) {
  const char *argv[] = {"sh", "-c", script, scratch, first, second, NULL};
  g_autofree char *out = NULL;
  g_autofree char *err = NULL;
  int status = 0;
  gint64 start = g_get_monotonic_time();
  g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status,
               NULL);
  require(status == 0, err, NULL);
  return ms_since(start);
}

/* The pause is the student's, between two runs: the last context goes, and a new one is made. */
static void empty_caches_and_pause(void) {
  time_script("rm -rf \"$0/cublocks\"; sleep 0.8", "", "");
}

static double time_nvcc(CbBlock *program, const char *capability) {
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  g_autoptr(CbListing) listing = cb_print(compilation, CB_TARGET_CUDA);
  g_autofree char *path = g_build_filename(scratch, "p.cu", NULL);
  g_file_set_contents(path, listing->text, -1, NULL);
  return time_script("cd \"$0\" && nvcc -O2 -arch=\"sm_$1\" p.cu -o p && ./p", capability, "");
}

static double time_ready_worker(CbBlock *program) {
  CbRunOptions options = {.engine = CB_ENGINE_CUDA, .compiler = CB_COMPILER_NVRTC};
  cb_run_keep_ready(&options);
  empty_caches_and_pause();
  g_autoptr(GError) error = NULL;
  gint64 start = g_get_monotonic_time();
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  g_autoptr(CbReport) report = cb_run(compilation, &options, NULL, NULL, &error);
  double ms = ms_since(start);
  require(report != NULL && !cb_report_failed(report), "The run", error);
  cb_run_release(); /* a worker would keep the driver awake for the others */
  return ms;
}

static int compare(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *times) {
  qsort(times, ROUNDS, sizeof *times, compare);
  return times[ROUNDS / 2];
}

static void measure(const char *cublocks, const char *path, const char *capability) {
  g_autoptr(GError) error = NULL;
  g_autoptr(CbBlock) program = cb_program_load(path, &error);
  require(program != NULL, path, error);
  double nvcc[ROUNDS], cold[ROUNDS], ready[ROUNDS];
  for (int round = 0; round < ROUNDS; round++) {
    ready[round] = time_ready_worker(program);
    nvcc[round] = time_nvcc(program, capability);
    empty_caches_and_pause();
    cold[round] = time_script("\"$1\" run \"$2\" --on cuda", cublocks, path);
  }
  g_autofree char *name = g_path_get_basename(path);
  printf("%-34s nvcc %5.0f ms   cold %4.0f ms (%4.1fx)   ready %4.0f ms (%4.1fx)\n", name,
         median(nvcc), median(cold), median(nvcc) / median(cold), median(ready),
         median(nvcc) / median(ready));
  fflush(stdout);
}

int main(int argc, char **argv) {
  scratch = g_dir_make_tmp("bench-instant-XXXXXX", NULL);
  g_setenv("XDG_CACHE_HOME", scratch, TRUE);
  g_autoptr(GError) error = NULL;
  guint capability = cb_gpu_for_nvcc(&(CbRunOptions){0}, NULL, &error);
  require(capability != 0, "Finding a GPU", error);
  g_autofree char *digits = g_strdup_printf("%u", capability);
  for (int i = 2; i < argc; i++)
    measure(argv[1], argv[i], digits);
  time_script("rm -rf \"$0\"", "", "");
  return 0;
}
