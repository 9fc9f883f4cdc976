// Every usual way to check a CUDA call.
#include <assert.h>
#include <helper_cuda.h>
#include <stdio.h>

// Stops at an error.
#define CHECK(call)                                                                                \
  {                                                                                                \
    const cudaError_t error = call;                                                                \
    if (error != cudaSuccess) {                                                                    \
      printf("%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(error));                        \
      exit(1);                                                                                     \
    }                                                                                              \
  }
#define TRY(call)                                                                                  \
  if ((call) != cudaSuccess)                                                                       \
  exit(2)

inline cudaError_t checked(cudaError_t result) {
  assert(result == cudaSuccess);
  return result;
}

void check_last(const char *what) {
  cudaError_t error = cudaGetLastError();
  if (cudaSuccess != error) {
    fprintf(stderr, "%s failed\n", what);
    exit(EXIT_FAILURE);
  }
}

__global__ void hash(unsigned int *out, int n) {
  int i = threadIdx.x + blockDim.x * blockIdx.x;
  if (i < n && threadIdx.x - 1 < 200) // so not thread 0
    out[i] = blockIdx.x * 1103515245 + 12345;
}

int main() {
  const int n = 1000;
  size_t bytes = sizeof(unsigned int) * n;
  unsigned int *values = new unsigned int[n], *d_values, *d_spare;
  CHECK(cudaMalloc((void **)&d_values, bytes)); // on the GPU
  TRY(cudaMemset(d_values, 0, bytes));
  hash<<<(n + 255) / 256, 256>>>(d_values, n);
  check_last("hash");
  getLastCudaError("hash");
  checked(cudaDeviceSynchronize());
  cudaError_t status = cudaMemcpy(values, d_values, bytes, cudaMemcpyDeviceToHost);
  if (status != cudaSuccess) {
    printf("no copy\n");
    return 1;
  }
  int has_spare = 1;
  if (cudaMalloc(&d_spare, 16) != cudaSuccess)
    has_spare = 0;
  printf("%u %u %d\n", values[0], values[770], has_spare);
  checkCudaErrors(cudaFree(d_values));
  cudaFree(d_spare);
  delete[] values;
  return 0;
}
