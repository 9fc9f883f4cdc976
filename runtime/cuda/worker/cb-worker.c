/* The worker's life. Its arguments are the places where NVRTC may be. It sends the event "found"
 * once it has a GPU and NVRTC, and reads two orders from standard input:
 *
 *   [source file, cache prefix] [kernel names] [symbol names]   while the context is being made
 *   [host library, folder] [argv]                               once the C compiler has finished
 *
 * A list is its length and then its strings, each ended by a zero byte. */
#include "runtime/cuda/worker/cb-worker.h"

#include <dlfcn.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runtime/native/support/cb-driver.h"
#include "runtime/native/support/cb-events.h"
#include "runtime/native/support/cb-timing.h"

typedef int (*Main)(int argc, char **argv);

typedef struct {
  int capability;
  char **kernels, **symbols;
  char *image;
} DeviceCode;

static char *read_string(void) {
  char *text = NULL;
  if (getdelim(&text, &(size_t){0}, '\0', stdin) < 0)
    _exit(0); /* nobody needs this worker any more */
  return text;
}

/* NULL-terminated. Nothing is freed: the process runs one program. */
static char **read_list(int *length) {
  int count = (int)strtol(read_string(), NULL, 10);
  char **list = calloc(count + 1, sizeof *list);
  for (int i = 0; i < count; i++)
    list[i] = read_string();
  if (length != NULL)
    *length = count;
  return list;
}

static void *open_nvrtc(void *candidates) { return cb_nvrtc_open(candidates) ? candidates : NULL; }

static void find_gpu_and_nvrtc(char **candidates) {
  pthread_t loader;
  void *found = NULL;
  pthread_create(&loader, NULL, open_nvrtc, candidates);
  cb_driver_open();
  pthread_join(loader, &found);
  cb_event("%s", found != NULL ? "found" : "no-nvrtc");
  if (found == NULL)
    _exit(1);
}

static void *build_device_code(void *data) {
  DeviceCode *code = data;
  if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 20) == 0)
    cb_nvrtc_warm_up(code->capability);
  char **paths = read_list(NULL);
  code->kernels = read_list(NULL);
  code->symbols = read_list(NULL);
  code->image = cb_nvrtc_build(paths[0], paths[1], code->capability);
  return NULL;
}

static void load_device_code(void) {
  DeviceCode code = {.capability = 10 * cb_driver_attribute(0, CB_GPU_MAJOR) +
                                   cb_driver_attribute(0, CB_GPU_MINOR)};
  pthread_t builder;
  pthread_create(&builder, NULL, build_device_code, &code);
  cb_timing_start();
  pthread_join(builder, NULL);
  if (code.image == NULL) {
    cb_event("not-built");
    _exit(1);
  }
  cb_driver_require(cb_runtime_load(code.image, code.kernels, code.symbols));
}

static Main load_host_code(void) {
  char **paths = read_list(NULL);
  void *library = dlopen(paths[0], RTLD_NOW);
  if (library == NULL || chdir(paths[1]) != 0) {
    cb_event_unavailable(library == NULL ? dlerror() : paths[1]);
    _exit(1);
  }
  return (Main)dlsym(library, "main");
}

/* Closing the pipes tells cuBlocks that the run is over, long before the driver has cleaned up. */
static void finish(int status, __attribute__((unused)) void *unused) {
  cb_timing_finish();
  fflush(NULL);
  cb_event("exit\t%d", status & 0xff);
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  _exit(status);
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "--probe") == 0) {
    cb_probe(argv + 2);
    fflush(stdout);
    _exit(0);
  }
  cb_driver_choose();
  find_gpu_and_nvrtc(argv + 1);
  load_device_code();
  Main program = load_host_code();
  int count = 0;
  char **arguments = read_list(&count);
  on_exit(finish, NULL);
  cb_events_start();
  return program(count, arguments);
}
