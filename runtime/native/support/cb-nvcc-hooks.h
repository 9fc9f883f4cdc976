/* Ends the prelude of a program that nvcc builds: CUDA's own runtime, with timing around it. */
extern "C" void cb_driver_choose(void);
extern "C" void cb_driver_open(void);
extern const void *const cb_kernels[];

static void cb_check(cudaError_t error) {
  if (error != cudaSuccess)
    cb_cuda_fail(error, cudaGetErrorString(error));
}
#define CUDA_CHECK(call) cb_check(call)

/* Before main, so that none of the program's own clocks sees the context or the code load. */
static struct cb_startup {
  cb_startup() {
    cb_driver_choose();
    cb_driver_open();
    cb_timing_start();
    cudaError_t error = cudaFree(0);
    if (error != cudaSuccess) {
      cb_event("no-gpu\t%s", cudaGetErrorString(error));
      exit(1);
    }
    atexit(cb_timing_finish);
  }
} cb_started;

static cudaError_t cb_launch(int kernel, dim3 grid, dim3 threads, size_t shared,
                             cudaStream_t stream, void **arguments) {
  cudaFunction_t function = NULL;
  cudaGetFuncBySymbol(&function, cb_kernels[kernel]);
  cb_timing_begin_launch(kernel, function, &grid.x, &threads.x, shared, stream);
  return (cudaError_t)cb_timing_end(
      cudaLaunchKernel(cb_kernels[kernel], grid, threads, arguments, shared, stream));
}

static cudaError_t cb_memcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  cb_timing_begin_copy(to, from, bytes, kind, 0);
  return (cudaError_t)cb_timing_end(cudaMemcpy(to, from, bytes, kind));
}

static cudaError_t cb_memcpy_async(void *to, const void *from, size_t bytes, cudaMemcpyKind kind,
                                   cudaStream_t stream = 0) {
  cb_timing_begin_copy(to, from, bytes, kind, stream);
  return (cudaError_t)cb_timing_end(cudaMemcpyAsync(to, from, bytes, kind, stream));
}

template <class T>
static cudaError_t cb_memcpy_to_symbol(const T &symbol, const void *from, size_t bytes,
                                       size_t offset = 0,
                                       cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  void *to = NULL;
  cudaGetSymbolAddress(&to, symbol);
  cb_timing_begin_copy(to, from, bytes, kind, 0);
  return (cudaError_t)cb_timing_end(cudaMemcpyToSymbol(symbol, from, bytes, offset, kind));
}

template <class T>
static cudaError_t cb_memcpy_from_symbol(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                         cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  void *from = NULL;
  cudaGetSymbolAddress(&from, symbol);
  cb_timing_begin_copy(to, from, bytes, kind, 0);
  return (cudaError_t)cb_timing_end(cudaMemcpyFromSymbol(to, symbol, bytes, offset, kind));
}

#define cudaMemcpy cb_memcpy
#define cudaMemcpyAsync cb_memcpy_async
#define cudaMemcpyToSymbol cb_memcpy_to_symbol
#define cudaMemcpyFromSymbol cb_memcpy_from_symbol
#define cudaDeviceReset cudaDeviceSynchronize /* a reset would destroy our events */
