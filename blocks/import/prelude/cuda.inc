// The parts of CUDA that are other ways to write a built-in, and calls that newer toolkits dropped.

#define cudaError cudaError_t
#define CB_HINT __attribute__((annotate("hint"))) // it only guides the driver, and gets a warning

extern __device__ const uint3 threadIdx, blockIdx;
extern __device__ const dim3 blockDim, gridDim;

// The parser turns <<<...>>> into a call of one of these.
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, cudaStream_t = 0);

inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
inline cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

enum cudaFuncCache {
  cudaFuncCachePreferNone,
  cudaFuncCachePreferShared,
  cudaFuncCachePreferL1,
  cudaFuncCachePreferEqual
};
enum cudaSharedMemConfig {
  cudaSharedMemBankSizeDefault,
  cudaSharedMemBankSizeFourByte,
  cudaSharedMemBankSizeEightByte
};
enum cudaMemoryAdvise {
  cudaMemAdviseSetReadMostly = 1,
  cudaMemAdviseUnsetReadMostly,
  cudaMemAdviseSetPreferredLocation,
  cudaMemAdviseUnsetPreferredLocation,
  cudaMemAdviseSetAccessedBy,
  cudaMemAdviseUnsetAccessedBy
};
template <class T> CB_HINT cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache);
CB_HINT cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache);
CB_HINT cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig);
CB_HINT cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
CB_HINT cudaError_t cudaProfilerStart();
CB_HINT cudaError_t cudaProfilerStop();

template <class T> __device__ T __shfl(T value, int lane) { return __shfl_sync(0xffffffff, value, lane); }
template <class T> __device__ T __shfl_up(T value, int delta) { return __shfl_up_sync(0xffffffff, value, delta); }
template <class T> __device__ T __shfl_down(T value, int delta) { return __shfl_down_sync(0xffffffff, value, delta); }
template <class T> __device__ T __shfl_xor(T value, int bits) { return __shfl_xor_sync(0xffffffff, value, bits); }
__device__ inline int __any(bool condition) { return __any_sync(__activemask(), condition); }
__device__ inline int __all(bool condition) { return __all_sync(__activemask(), condition); }
__device__ inline unsigned int __ballot(bool condition) { return __ballot_sync(__activemask(), condition); }

template <class T> __device__ T __ldg(const T *address) { return *address; }
template <class T, class U> __device__ T atomicAdd_block(T *address, U value) { return atomicAdd(address, value); }
__device__ inline float __fmaf_rn(float a, float b, float c) { return fmaf(a, b, c); }
__device__ inline float __fsqrt_rn(float value) { return sqrtf(value); }
__device__ inline float __int2float_rn(int value) { return value; }
__device__ inline int __float2int_rn(float value) { return rintf(value); }
__device__ inline int __mul24(int a, int b) { return ((int)((unsigned int)a << 8) >> 8) * ((int)((unsigned int)b << 8) >> 8); }
__device__ inline unsigned int __umul24(unsigned int a, unsigned int b) { return (a & 0xffffff) * (b & 0xffffff); }

CB_BOTH inline void sincosf(float angle, float *sine, float *cosine) {
  *sine = sinf(angle);
  *cosine = cosf(angle);
}

template <class T> cudaError_t cudaMallocPitch(T **address, size_t *pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc(address, *pitch * height);
}

inline cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  for (size_t row = 0; row < height; row++)
    cudaMemcpy((char *)to + row * to_pitch, (const char *)from + row * from_pitch, width, kind);
  return cudaSuccess;
}
