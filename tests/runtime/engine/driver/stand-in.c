/* Stands in for libcuda.so.1, so that the worker is tested where there is no GPU. Its device memory
 * is the host's. It runs no kernel: a launch takes 2 ms on its clock, and a copy 1 ms. A kernel
 * called "faulty" ends the context as an illegal address does. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runtime/native/support/cb-driver.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

static float now;
static int fault;

static int give(int *place, int value) {
  *place = value;
  return 0;
}

static int allocate(void **address, size_t bytes) {
  *address = bytes <= 1 << 20 ? calloc(bytes, 1) : NULL;
  return *address != NULL ? 0 : CB_CUDA_OUT_OF_MEMORY;
}

static int copy(void *to, const void *from, size_t bytes) {
  if (to == NULL || from == NULL)
    return CB_CUDA_INVALID_VALUE;
  memmove(to, from, bytes);
  now += 1;
  return fault;
}

int cuInit(unsigned flags) {
  const char *visible = getenv("CUDA_VISIBLE_DEVICES");
  return visible == NULL || strcmp(visible, "0") == 0 ? 0 : 100;
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  static const int values[128] = {[CB_GPU_MAJOR] = 8,
                                  [CB_GPU_WARP_SIZE] = 32,
                                  [CB_GPU_MULTIPROCESSORS] = 7,
                                  [CB_GPU_THREADS_PER_MULTIPROCESSOR] = 2048};
  return give(value, values[attribute]);
}

int cuDeviceGetName(char *name, int length, int device) {
  snprintf(name, length, "Stand-in GPU");
  return 0;
}

int cuGetErrorString(int error, const char **text) {
  *text = "the stand-in refuses";
  return 0;
}

int cuModuleLoadData(void **module, const void *image) {
  return memcmp(image, "\177ELF", 4) == 0 ? 0 : CB_CUDA_INVALID_VALUE;
}

int cuModuleGetFunction(void **function, void *module, const char *name) {
  *function = strdup(name);
  return 0;
}

int cuModuleGetGlobal_v2(void **address, size_t *bytes, void *module, const char *name) {
  return allocate(address, *bytes = 16);
}

int cuLaunchKernel(void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x,
                   unsigned y, unsigned z) {
  if (x * y * z > 1024)
    return CB_CUDA_INVALID_VALUE;
  if (strcmp(function, "faulty") == 0)
    fault = CB_CUDA_ILLEGAL_ADDRESS;
  now += 2;
  return 0;
}

int cuStreamWriteValue32_v2(void *stream, unsigned *address, unsigned value) {
  if (fault == 0)
    *address = value;
  return 0;
}

int cuEventRecord(float *event, void *stream) {
  *event = now;
  return 0;
}

int cuEventElapsedTime(float *ms, const float *start, const float *end) {
  *ms = *end - *start;
  return fault;
}

int cuDriverGetVersion(int *version) { return give(version, 13000); }
int cuDeviceGetCount(int *count) { return give(count, 1); }
int cuFuncGetAttribute(int *value, int attribute) { return give(value, attribute == 4 ? 24 : 0); }
int cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks) { return give(blocks, 8); }
int cuCtxSynchronize(void) { return fault; }
int cuMemAlloc_v2(void **address, size_t bytes) { return allocate(address, bytes); }
int cuEventCreate(void **event) { return allocate(event, sizeof now); }
int cuMemcpy(void *to, const void *from, size_t bytes) { return copy(to, from, bytes); }

static int succeed(void) { return 0; }

#define SAME(name, as) __typeof__(as) name __attribute__((alias(#as)));
SAME(cuMemAllocManaged, cuMemAlloc_v2)
SAME(cuMemHostAlloc, cuMemAlloc_v2)
SAME(cuStreamCreate, cuEventCreate)
SAME(cuMemcpyHtoD_v2, cuMemcpy)
SAME(cuMemcpyDtoH_v2, cuMemcpy)
SAME(cuMemcpyDtoD_v2, cuMemcpy)
SAME(cuMemcpyAsync, cuMemcpy)
SAME(cuMemcpyHtoDAsync_v2, cuMemcpy)
SAME(cuMemcpyDtoHAsync_v2, cuMemcpy)
SAME(cuMemcpyDtoDAsync_v2, cuMemcpy)
SAME(cuDeviceTotalMem_v2, succeed)
SAME(cuDevicePrimaryCtxRetain, succeed)
SAME(cuCtxSetCurrent, succeed)
SAME(cuMemGetInfo_v2, succeed)
SAME(cuMemFree_v2, succeed)
SAME(cuMemFreeHost, succeed)
SAME(cuMemsetD8_v2, succeed)
SAME(cuMemsetD8Async, succeed)
SAME(cuMemPrefetchAsync, succeed)
SAME(cuPointerGetAttribute, succeed)
SAME(cuStreamDestroy_v2, succeed)
SAME(cuStreamSynchronize, succeed)
SAME(cuStreamWaitEvent, succeed)
SAME(cuStreamWaitValue32_v2, succeed)
SAME(cuEventDestroy_v2, succeed)
SAME(cuEventSynchronize, succeed)
/* NOLINTEND(misc-unused-parameters) */
