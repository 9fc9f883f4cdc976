/* The part of NVIDIA's driver that we call. It is loaded at run time, so nothing links with it and
 * nothing needs its headers. A handle or device address is a `void *`, and 0 means success. */
#ifndef CB_DRIVER_H
#define CB_DRIVER_H

#include <stddef.h>

/* name, the suffix of the version that we mean, parameters */
#define CB_DRIVER_CALLS(X)                                                                         \
  X(cuInit, "", (unsigned))                                                                        \
  X(cuDriverGetVersion, "", (int *))                                                               \
  X(cuGetErrorString, "", (int, const char **))                                                    \
  X(cuDeviceGetCount, "", (int *))                                                                 \
  X(cuDeviceGetName, "", (char *, int, int))                                                       \
  X(cuDeviceGetAttribute, "", (int *, int, int))                                                   \
  X(cuDeviceTotalMem, "_v2", (size_t *, int))                                                      \
  X(cuDevicePrimaryCtxRetain, "", (void **, int))                                                  \
  X(cuCtxSetCurrent, "", (void *))                                                                 \
  X(cuCtxSynchronize, "", (void))                                                                  \
  X(cuModuleLoadData, "", (void **, const void *))                                                 \
  X(cuModuleGetFunction, "", (void **, void *, const char *))                                      \
  X(cuModuleGetGlobal, "_v2", (void **, size_t *, void *, const char *))                           \
  X(cuFuncGetAttribute, "", (int *, int, void *))                                                  \
  X(cuOccupancyMaxActiveBlocksPerMultiprocessor, "", (int *, void *, int, size_t))                 \
  X(cuLaunchKernel, "",                                                                            \
    (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *,         \
     void **, void **))                                                                            \
  X(cuMemGetInfo, "_v2", (size_t *, size_t *))                                                     \
  X(cuMemAlloc, "_v2", (void **, size_t))                                                          \
  X(cuMemAllocManaged, "", (void **, size_t, unsigned))                                            \
  X(cuMemHostAlloc, "", (void **, size_t, unsigned))                                               \
  X(cuMemFree, "_v2", (void *))                                                                    \
  X(cuMemFreeHost, "", (void *))                                                                   \
  X(cuMemcpy, "", (void *, const void *, size_t))                                                  \
  X(cuMemcpyHtoD, "_v2", (void *, const void *, size_t))                                           \
  X(cuMemcpyDtoH, "_v2", (void *, const void *, size_t))                                           \
  X(cuMemcpyDtoD, "_v2", (void *, const void *, size_t))                                           \
  X(cuMemcpyAsync, "", (void *, const void *, size_t, void *))                                     \
  X(cuMemcpyHtoDAsync, "_v2", (void *, const void *, size_t, void *))                              \
  X(cuMemcpyDtoHAsync, "_v2", (void *, const void *, size_t, void *))                              \
  X(cuMemcpyDtoDAsync, "_v2", (void *, const void *, size_t, void *))                              \
  X(cuMemsetD8, "_v2", (void *, unsigned char, size_t))                                            \
  X(cuMemsetD8Async, "", (void *, unsigned char, size_t, void *))                                  \
  X(cuMemPrefetchAsync, "", (const void *, size_t, int, void *))                                   \
  X(cuPointerGetAttribute, "", (void *, int, const void *))                                        \
  X(cuStreamCreate, "", (void **, unsigned))                                                       \
  X(cuStreamDestroy, "_v2", (void *))                                                              \
  X(cuStreamSynchronize, "", (void *))                                                             \
  X(cuStreamWaitEvent, "", (void *, void *, unsigned))                                             \
  X(cuStreamWaitValue32, "_v2", (void *, volatile void *, unsigned, unsigned))                     \
  X(cuStreamWriteValue32, "_v2", (void *, volatile void *, unsigned, unsigned))                    \
  X(cuEventCreate, "", (void **, unsigned))                                                        \
  X(cuEventDestroy, "_v2", (void *))                                                               \
  X(cuEventRecord, "", (void *, void *))                                                           \
  X(cuEventSynchronize, "", (void *))                                                              \
  X(cuEventElapsedTime, "", (float *, void *, void *))

#define CB_DRIVER_MEMBER(name, version, parameters) int(*name) parameters;
typedef struct {
  CB_DRIVER_CALLS(CB_DRIVER_MEMBER)
} CbDriver;

extern CbDriver cb_driver;

/* The driver's numbers, which its runtime shares. */
enum {
  CB_CUDA_INVALID_VALUE = 1,
  CB_CUDA_OUT_OF_MEMORY = 2,
  CB_CUDA_INVALID_DIRECTION = 21,
  CB_CUDA_INVALID_DEVICE = 101,
  CB_CUDA_NOT_READY = 600,
  CB_CUDA_ILLEGAL_ADDRESS = 700,
  CB_CUDA_TIMEOUT = 702,
  CB_CUDA_ASSERT = 710,
  CB_CUDA_MISALIGNED = 716,
};

enum {
  CB_GPU_THREADS_PER_BLOCK = 1,
  CB_GPU_SHARED_PER_BLOCK = 8,
  CB_GPU_WARP_SIZE = 10,
  CB_GPU_CLOCK_KHZ = 13,
  CB_GPU_MULTIPROCESSORS = 16,
  CB_GPU_MEMORY_CLOCK_KHZ = 36,
  CB_GPU_BUS_BITS = 37,
  CB_GPU_L2_BYTES = 38,
  CB_GPU_THREADS_PER_MULTIPROCESSOR = 39,
  CB_GPU_MAJOR = 75,
  CB_GPU_MINOR = 76,
  CB_GPU_REGISTERS_PER_MULTIPROCESSOR = 82,
};

/* Before opening: leaves just one GPU in sight, the one that $CB_DEVICE counts to. */
void cb_driver_choose(void);
/* These two send an event and end the process when there is no GPU to be had. */
void cb_driver_open(void);
void cb_driver_require(int error);

int cb_driver_attribute(int device, int attribute);
const char *cb_driver_explain(int error);

#endif
