#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>

// Stops the program when a CUDA call fails.
static void cb_check_cuda(cudaError_t error, const char *file, int line) {
    if (error != cudaSuccess) {
        fprintf(stderr, "%s:%d: CUDA error: %s\n", file, line, cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

#define CUDA_CHECK(call) cb_check_cuda((call), __FILE__, __LINE__)

// Most of what the printer does, in one program.
constexpr int n = 100;
constexpr float scale = 0.5f;
constexpr size_t bins = 4;

enum Kind {
    SMALL,
    LARGE = 5,
};

struct Pair {
    int key;
    float weights[2];
};

__constant__ float taps[3] = {0.25f, 0.5f, 0.25f};
__device__ unsigned int visits = 0;

__device__ float weigh(const float *three);
void cb_fill_sequence_float(float *array, size_t count, float first, float step);

__global__ void __launch_bounds__(128) smooth(const float *__restrict__ in, float *out, int count,
                                              bool twice) {
    __shared__ float tile[66];
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    tile[threadIdx.x + 1] = i < count ? in[i] : 0.0f;

    if ((int)threadIdx.x - 1 < 0) {
        tile[0] = i > 0 ? in[i - 1] : 0.0f;
        tile[65] = i + 64 < count ? in[i + 64] : 0.0f;
    }
    __syncthreads();

    // One function reads shared memory here, and global memory below.
    if (i < count) {
        out[i] = weigh(&tile[threadIdx.x]) * (twice ? 2 : 1);
    }

    if (i == 0) {
        out[0] += weigh(in);
    }
}

__device__ float weigh(const float *three) {
    float total = 0;
    #pragma unroll
    for (int k = 0; k < 3; k++) {
        total += taps[k] * three[k];
    }

    atomicAdd(&visits, 1);
    return total;
}

__global__ void tally(const float *values, float *totals, Pair pair) {
    extern __shared__ float partial[];
    if (threadIdx.x < bins) {
        partial[threadIdx.x] = 0;
    }
    __syncthreads();

    atomicAdd(&partial[threadIdx.x % bins], floorf(values[threadIdx.x] * scale));
    int large = __syncthreads_count(values[threadIdx.x] > LARGE);
    if (threadIdx.x < bins) {
        totals[threadIdx.x] = partial[threadIdx.x] * pair.weights[1];
    }

    if (threadIdx.x == 0) {
        printf("%lld large, key %d\n", (long long)large, pair.key);
    }
}

int classify(int value) {
    if (value < 0) {
        return -1;
    } else if (value & 1) {
        return SMALL;
    } else {
        return LARGE;
    }
}

int main() {
    float *values = (float *)malloc(n * sizeof(float));
    float *d_values;
    CUDA_CHECK(cudaMalloc(&d_values, n * sizeof(float)));
    float *d_smooth;
    CUDA_CHECK(cudaMalloc(&d_smooth, n * sizeof(float)));
    float *totals = (float *)malloc(bins * sizeof(float));
    float *d_totals;
    CUDA_CHECK(cudaMalloc(&d_totals, bins * sizeof(float)));
    cb_fill_sequence_float(values, n, 0, 1);

    CUDA_CHECK(cudaMemcpy(d_values, values, n * sizeof(float), cudaMemcpyHostToDevice));

    smooth<<<(n + 63) / 64, 64>>>(d_values, d_smooth, n, true);
    CUDA_CHECK(cudaGetLastError());

    Pair pair = {classify(n), {1, 2}};
    tally<<<1, 32, bins * sizeof(float)>>>(d_smooth + 2, d_totals, pair);
    CUDA_CHECK(cudaGetLastError());

    printf("launched\n");
    CUDA_CHECK(cudaMemcpy(totals, d_totals, bins * sizeof(float), cudaMemcpyDeviceToHost));

    unsigned int seen;
    CUDA_CHECK(cudaMemcpyFromSymbol(&seen, visits, sizeof(seen)));

    for (int b = 0; (size_t)b < bins; b++) {
        printf("bin %d: %.7g\n", b, totals[b]);
    }

    printf("visits: %u\n", seen);

    CUDA_CHECK(cudaFree(d_values));
    CUDA_CHECK(cudaFree(d_smooth));
    CUDA_CHECK(cudaFree(d_totals));
    free(values);
    free(totals);
    return 0;
}

void cb_fill_sequence_float(float *array, size_t count, float first, float step) {
    for (size_t i = 0; i < count; i++) {
        array[i] = first + i * step;
    }
}
