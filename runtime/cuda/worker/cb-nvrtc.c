/* Compiles device code with NVRTC, which is loaded at run time. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime/cuda/worker/cb-worker.h"

#define NVRTC_CALLS(X)                                                                             \
  X(Version, (int *, int *))                                                                       \
  X(GetNumSupportedArchs, (int *))                                                                 \
  X(GetSupportedArchs, (int *))                                                                    \
  X(CreateProgram, (void **, const char *, const char *, int, const char **, const char **))       \
  X(CompileProgram, (void *, int, const char **))                                                  \
  X(GetProgramLogSize, (void *, size_t *))                                                         \
  X(GetProgramLog, (void *, char *))                                                               \
  X(GetCUBINSize, (void *, size_t *))                                                              \
  X(GetCUBIN, (void *, char *))                                                                    \
  X(GetPTXSize, (void *, size_t *))                                                                \
  X(GetPTX, (void *, char *))

#define NVRTC_MEMBER(name, parameters) int(*name) parameters;
static struct { NVRTC_CALLS(NVRTC_MEMBER) } nvrtc;

typedef struct {
  char *bytes;
  size_t length;
} Buffer;

static bool find_calls(void *library) {
  bool complete = true;
#define NVRTC_FIND(name, parameters)                                                               \
  complete &= (nvrtc.name = dlsym(library, "nvrtc" #name)) != NULL;
  NVRTC_CALLS(NVRTC_FIND)
  return complete;
}

bool cb_nvrtc_open(char *const *candidates) {
  for (; *candidates != NULL; candidates++) {
    void *library = dlopen(*candidates, RTLD_LAZY);
    if (library != NULL && find_calls(library))
      return true;
  }
  return false;
}

int cb_nvrtc_version(void) {
  int major = 0, minor = 0;
  nvrtc.Version(&major, &minor);
  return 1000 * major + 10 * minor;
}

/* The newest that it knows and that the GPU can run. */
static int nearest_architecture(int capability) {
  int count = 0, nearest = 0;
  nvrtc.GetNumSupportedArchs(&count);
  int known[count + 1];
  nvrtc.GetSupportedArchs(known);
  for (int i = 0; i < count; i++)
    if (known[i] <= capability && known[i] > nearest)
      nearest = known[i];
  return nearest != 0 ? nearest : capability;
}

static Buffer fetch(void *program, int (*measure)(void *, size_t *), int (*get)(void *, char *)) {
  Buffer buffer = {0};
  measure(program, &buffer.length);
  buffer.bytes = calloc(buffer.length + 1, 1);
  get(program, buffer.bytes);
  return buffer;
}

/* For a GPU newer than NVRTC it gives PTX, which the driver finishes. */
static Buffer compile(const char *source, int capability) {
  int architecture = nearest_architecture(capability);
  bool exact = architecture == capability;
  char target[32];
  snprintf(target, sizeof target, "-arch=%s_%d", exact ? "sm" : "compute", architecture);
  void *program = NULL;
  nvrtc.CreateProgram(&program, source, "program.cu", 0, NULL, NULL);
  /* Since 12.9 it has a cache of its own, which would only repeat ours. */
  const char *options[] = {target, "-w", "--no-cache"};
  if (nvrtc.CompileProgram(program, cb_nvrtc_version() >= 12090 ? 3 : 2, options) != 0) {
    fputs(fetch(program, nvrtc.GetProgramLogSize, nvrtc.GetProgramLog).bytes, stderr);
    return (Buffer){0};
  }
  return exact ? fetch(program, nvrtc.GetCUBINSize, nvrtc.GetCUBIN)
               : fetch(program, nvrtc.GetPTXSize, nvrtc.GetPTX);
}

void cb_nvrtc_warm_up(int capability) {
  free(compile("__global__ void warm(float *a) { a[threadIdx.x] = sqrtf(*a); }", capability).bytes);
}

/* Ends in a zero byte. NULL if it cannot be read. */
static char *read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  if (file == NULL)
    return NULL;
  long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
  char *bytes = calloc(length + 1, 1);
  if (fseek(file, 0, SEEK_SET) != 0 || fread(bytes, length, 1, file) != 1) {
    free(bytes);
    bytes = NULL;
  }
  fclose(file);
  return bytes;
}

/* By way of a draft, since another run may look for the same file at any moment. */
static void keep(Buffer image, const char *draft, const char *path) {
  FILE *file = fopen(draft, "wb");
  if (file == NULL)
    return;
  bool written = fwrite(image.bytes, image.length, 1, file) == 1;
  if (fclose(file) == 0 && written)
    rename(draft, path);
}

char *cb_nvrtc_build(const char *source_path, const char *cache, int capability) {
  char path[4096], draft[4096];
  snprintf(path, sizeof path, "%s-%d-%d", cache, capability, cb_nvrtc_version());
  snprintf(draft, sizeof draft, "%s.image", source_path);
  char *kept = read_file(path);
  if (kept != NULL)
    return kept;
  char *source = read_file(source_path);
  Buffer image = compile(source != NULL ? source : "", capability);
  if (image.bytes != NULL)
    keep(image, draft, path);
  return image.bytes;
}
