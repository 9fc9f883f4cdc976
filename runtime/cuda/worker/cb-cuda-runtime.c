/* CUDA's runtime over its driver, whose handles, flags and error numbers are the same. */
#include <stdlib.h>

#include "runtime/cuda/worker/cb-worker.h"
#include "runtime/native/support/cb-driver.h"
#include "runtime/native/support/cb-timing.h"

typedef int cudaError_t, cudaMemcpyKind, cudaDeviceAttr;
typedef void *cudaStream_t, *cudaEvent_t;
typedef struct {
  unsigned x, y, z;
} dim3;

#include "runtime/native/support/cb-cuda-api.h"

enum { HOST_TO_HOST, HOST_TO_DEVICE, DEVICE_TO_HOST, DEVICE_TO_DEVICE, ANY_DIRECTION };

typedef struct {
  void *address;
  size_t bytes;
} Symbol;

static void **kernels;
static Symbol *symbols; /* ended by one with no address */
static cudaError_t last_error;

static size_t count_names(char *const *names) {
  size_t count = 0;
  while (names[count] != NULL)
    count++;
  return count;
}

int cb_runtime_load(const char *image, char *const *kernel_names, char *const *symbol_names) {
  kernels = calloc(count_names(kernel_names) + 1, sizeof *kernels);
  symbols = calloc(count_names(symbol_names) + 1, sizeof *symbols);
  void *module = NULL;
  int error = cb_driver.cuModuleLoadData(&module, image);
  for (size_t i = 0; error == 0 && kernel_names[i] != NULL; i++)
    error = cb_driver.cuModuleGetFunction(&kernels[i], module, kernel_names[i]);
  for (size_t i = 0; error == 0 && symbol_names[i] != NULL; i++)
    error = cb_driver.cuModuleGetGlobal(&symbols[i].address, &symbols[i].bytes, module,
                                        symbol_names[i]);
  return error;
}

void *cb_symbol(int symbol) { return symbols[symbol].address; }

/* Every result passes through here, for cudaGetLastError(). */
static cudaError_t noted(cudaError_t error) {
  if (error != 0 && error != CB_CUDA_NOT_READY)
    last_error = error;
  return error;
}

cudaError_t cudaPeekAtLastError(void) { return last_error; }

cudaError_t cudaGetLastError(void) {
  cudaError_t error = last_error;
  last_error = 0;
  return error;
}

const char *cudaGetErrorString(cudaError_t error) {
  return error == CB_CUDA_INVALID_DIRECTION ? "invalid copy direction for memcpy"
                                            : cb_driver_explain(error);
}

const char *cudaGetErrorName(cudaError_t error) {
  static const struct {
    cudaError_t error;
    const char *name;
  } names[] = {
      {0, "cudaSuccess"},
      {CB_CUDA_INVALID_VALUE, "cudaErrorInvalidValue"},
      {CB_CUDA_OUT_OF_MEMORY, "cudaErrorMemoryAllocation"},
      {9, "cudaErrorInvalidConfiguration"},
      {CB_CUDA_INVALID_DIRECTION, "cudaErrorInvalidMemcpyDirection"},
      {100, "cudaErrorNoDevice"},
      {CB_CUDA_INVALID_DEVICE, "cudaErrorInvalidDevice"},
      {400, "cudaErrorInvalidResourceHandle"},
      {CB_CUDA_NOT_READY, "cudaErrorNotReady"},
      {CB_CUDA_ILLEGAL_ADDRESS, "cudaErrorIllegalAddress"},
      {701, "cudaErrorLaunchOutOfResources"},
      {CB_CUDA_TIMEOUT, "cudaErrorLaunchTimeout"},
      {CB_CUDA_ASSERT, "cudaErrorAssert"},
      {CB_CUDA_MISALIGNED, "cudaErrorMisalignedAddress"},
      {719, "cudaErrorLaunchFailure"},
  };
  for (size_t i = 0; i < sizeof names / sizeof *names; i++)
    if (names[i].error == error)
      return names[i].name;
  return "cudaErrorUnknown";
}

cudaError_t cb_launch(int kernel, dim3 grid, dim3 threads, size_t shared, cudaStream_t stream,
                      void **arguments) {
  cb_timing_begin_launch(kernel, kernels[kernel], (unsigned[]){grid.x, grid.y, grid.z},
                         (unsigned[]){threads.x, threads.y, threads.z}, shared, stream);
  return noted(cb_timing_end(cb_driver.cuLaunchKernel(kernels[kernel], grid.x, grid.y, grid.z,
                                                      threads.x, threads.y, threads.z, shared,
                                                      stream, arguments, NULL)));
}

/* The runtime, unlike the driver, allocates nothing for no bytes, and frees NULL. */

cudaError_t cudaMalloc(void **address, size_t bytes) {
  *address = NULL;
  return bytes == 0 ? 0 : noted(cb_driver.cuMemAlloc(address, bytes));
}

cudaError_t cudaMallocManaged(void **address, size_t bytes, unsigned flags) {
  *address = NULL;
  return bytes == 0 ? 0 : noted(cb_driver.cuMemAllocManaged(address, bytes, flags));
}

cudaError_t cudaHostAlloc(void **address, size_t bytes, unsigned flags) {
  *address = NULL;
  return bytes == 0 ? 0 : noted(cb_driver.cuMemHostAlloc(address, bytes, flags));
}

cudaError_t cudaMallocHost(void **address, size_t bytes) {
  return cudaHostAlloc(address, bytes, 0);
}

cudaError_t cudaFree(void *address) {
  return address == NULL ? 0 : noted(cb_driver.cuMemFree(address));
}

cudaError_t cudaFreeHost(void *address) {
  return address == NULL ? 0 : noted(cb_driver.cuMemFreeHost(address));
}

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  __typeof__(cb_driver.cuMemcpy)
      const copy[] = {cb_driver.cuMemcpy, cb_driver.cuMemcpyHtoD, cb_driver.cuMemcpyDtoH,
                      cb_driver.cuMemcpyDtoD, cb_driver.cuMemcpy};
  if (kind < HOST_TO_HOST || kind > ANY_DIRECTION)
    return noted(CB_CUDA_INVALID_DIRECTION);
  cb_timing_begin_copy(to, from, bytes, kind, NULL);
  return noted(cb_timing_end(bytes == 0 ? 0 : copy[kind](to, from, bytes)));
}

cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  __typeof__(cb_driver.cuMemcpyAsync) const copy[] = {
      cb_driver.cuMemcpyAsync, cb_driver.cuMemcpyHtoDAsync, cb_driver.cuMemcpyDtoHAsync,
      cb_driver.cuMemcpyDtoDAsync, cb_driver.cuMemcpyAsync};
  if (kind < HOST_TO_HOST || kind > ANY_DIRECTION)
    return noted(CB_CUDA_INVALID_DIRECTION);
  cb_timing_begin_copy(to, from, bytes, kind, stream);
  return noted(cb_timing_end(bytes == 0 ? 0 : copy[kind](to, from, bytes, stream)));
}

/* `expected` is the direction that has the host on the other side. */
static cudaError_t check_symbol_copy(const void *address, size_t bytes, size_t offset,
                                     cudaMemcpyKind kind, cudaMemcpyKind expected) {
  if (kind != expected && kind != DEVICE_TO_DEVICE && kind != ANY_DIRECTION)
    return CB_CUDA_INVALID_DIRECTION;
  const Symbol *symbol = symbols;
  while (symbol->address != NULL && symbol->address != address)
    symbol++;
  return offset <= symbol->bytes && bytes <= symbol->bytes - offset ? 0 : CB_CUDA_INVALID_VALUE;
}

static cudaError_t refuse_copy(cudaError_t error) {
  cb_timing_begin_copy(NULL, NULL, 0, HOST_TO_HOST, NULL);
  return noted(cb_timing_end(error));
}

cudaError_t cudaMemcpyToSymbol(void *symbol, const void *from, size_t bytes, size_t offset,
                               cudaMemcpyKind kind) {
  cudaError_t error = check_symbol_copy(symbol, bytes, offset, kind, HOST_TO_DEVICE);
  return error != 0 ? refuse_copy(error) : cudaMemcpy((char *)symbol + offset, from, bytes, kind);
}

cudaError_t cudaMemcpyFromSymbol(void *to, void *symbol, size_t bytes, size_t offset,
                                 cudaMemcpyKind kind) {
  cudaError_t error = check_symbol_copy(symbol, bytes, offset, kind, DEVICE_TO_HOST);
  return error != 0 ? refuse_copy(error) : cudaMemcpy(to, (char *)symbol + offset, bytes, kind);
}

cudaError_t cudaMemsetAsync(void *address, int value, size_t bytes, cudaStream_t stream) {
  return bytes == 0 ? 0 : noted(cb_driver.cuMemsetD8Async(address, value, bytes, stream));
}

cudaError_t cudaMemset(void *address, int value, size_t bytes) {
  return bytes == 0 ? 0 : noted(cb_driver.cuMemsetD8(address, value, bytes));
}

cudaError_t cudaMemPrefetchAsync(const void *address, size_t bytes, int device,
                                 cudaStream_t stream) {
  return noted(cb_driver.cuMemPrefetchAsync(address, bytes, device, stream));
}

cudaError_t cudaMemGetInfo(size_t *available, size_t *total) {
  return noted(cb_driver.cuMemGetInfo(available, total));
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags) {
  return noted(cb_driver.cuStreamCreate(stream, flags));
}

cudaError_t cudaStreamCreate(cudaStream_t *stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return noted(cb_driver.cuStreamSynchronize(stream));
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags) {
  return noted(cb_driver.cuStreamWaitEvent(stream, event, flags));
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return noted(cb_driver.cuStreamDestroy(stream));
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags) {
  return noted(cb_driver.cuEventCreate(event, flags));
}

cudaError_t cudaEventCreate(cudaEvent_t *event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return noted(cb_driver.cuEventRecord(event, stream));
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return noted(cb_driver.cuEventSynchronize(event));
}

cudaError_t cudaEventElapsedTime(float *ms, cudaEvent_t start, cudaEvent_t end) {
  return noted(cb_driver.cuEventElapsedTime(ms, start, end));
}

cudaError_t cudaEventDestroy(cudaEvent_t event) { return noted(cb_driver.cuEventDestroy(event)); }

cudaError_t cudaDeviceSynchronize(void) { return noted(cb_driver.cuCtxSynchronize()); }

/* A true reset would destroy our events. */
cudaError_t cudaDeviceReset(void) { return cudaDeviceSynchronize(); }

cudaError_t cudaGetDeviceCount(int *count) { return noted(cb_driver.cuDeviceGetCount(count)); }

cudaError_t cudaGetDevice(int *device) { return *device = 0; }

cudaError_t cudaSetDevice(int device) { return device == 0 ? 0 : noted(CB_CUDA_INVALID_DEVICE); }

cudaError_t cudaDeviceGetAttribute(int *value, cudaDeviceAttr attribute, int device) {
  return noted(cb_driver.cuDeviceGetAttribute(value, attribute, device));
}

cudaError_t cb_device_identity(char *name, int length, size_t *memory, int device) {
  cudaError_t error = cb_driver.cuDeviceGetName(name, length, device);
  return noted(error != 0 ? error : cb_driver.cuDeviceTotalMem(memory, device));
}

cudaError_t cudaDriverGetVersion(int *version) {
  return noted(cb_driver.cuDriverGetVersion(version));
}

cudaError_t cudaRuntimeGetVersion(int *version) {
  *version = cb_nvrtc_version();
  return 0;
}
