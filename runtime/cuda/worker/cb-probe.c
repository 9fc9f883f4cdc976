/* Describes what this computer has, for the list of devices. */
#include <stdio.h>

#include "runtime/cuda/worker/cb-worker.h"
#include "runtime/native/support/cb-driver.h"

static const struct {
  const char *key;
  int attribute;
} attributes[] = {
    {"major", CB_GPU_MAJOR},
    {"minor", CB_GPU_MINOR},
    {"multiprocessors", CB_GPU_MULTIPROCESSORS},
    {"clock", CB_GPU_CLOCK_KHZ},
    {"memory-clock", CB_GPU_MEMORY_CLOCK_KHZ},
    {"bus", CB_GPU_BUS_BITS},
    {"cache", CB_GPU_L2_BYTES},
    {"shared", CB_GPU_SHARED_PER_BLOCK},
    {"threads", CB_GPU_THREADS_PER_BLOCK},
    {"resident", CB_GPU_THREADS_PER_MULTIPROCESSOR},
    {"registers", CB_GPU_REGISTERS_PER_MULTIPROCESSOR},
};

static void describe(int device) {
  char name[256] = "";
  size_t memory = 0;
  cb_driver.cuDeviceGetName(name, sizeof name, device);
  cb_driver.cuDeviceTotalMem(&memory, device);
  printf("[%d]\nname=%s\nmemory=%zu\n", device, name, memory);
  for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++)
    printf("%s=%d\n", attributes[i].key, cb_driver_attribute(device, attributes[i].attribute));
}

void cb_probe(char *const *nvrtc_candidates) {
  printf("[system]\nnvrtc=%d\n", cb_nvrtc_open(nvrtc_candidates) ? cb_nvrtc_version() : 0);
  fflush(stdout); /* without a GPU, the next call is the last */
  cb_driver_open();
  int version = 0, count = 0;
  cb_driver.cuDriverGetVersion(&version);
  cb_driver.cuDeviceGetCount(&count);
  printf("driver=%d\ngpus=%d\n", version, count);
  for (int device = 0; device < count; device++)
    describe(device);
}
