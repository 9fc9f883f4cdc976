// peers KIND N [RADIUS]: the mean time in ms of NVIDIA's own code for one of the benchmarks.
#include <cub/cub.cuh>
#include <cublas_v2.h>
#include <npp.h>

#include <cstdio>
#include <cstdlib>
#include <string>

__global__ void fill(float *values, int count) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        values[i] = (i * 2654435761u >> 8) / 16777216.0f - 0.5f;
    }
}

static void check(int status) {
    if (status != 0) {
        fprintf(stderr, "peers: a call failed with status %d\n", status);
        exit(1);
    }
}

static float *allocate(int count) {
    float *values;
    check(cudaMalloc(&values, count * sizeof(float)));
    fill<<<1024, 256>>>(values, count);
    return values;
}

// As cuBlocks times a kernel: between two events. `after` is not timed.
template <class Work, class After> static void report(int rounds, Work work, After after) {
    cudaEvent_t starts[100], ends[100];
    check(work());
    for (int i = 0; i < rounds; i++) {
        check(cudaEventCreate(&starts[i]));
        check(cudaEventCreate(&ends[i]));
    }
    for (int i = 0; i < rounds; i++) {
        check(cudaEventRecord(starts[i]));
        check(work());
        check(cudaEventRecord(ends[i]));
        after();
    }
    check(cudaDeviceSynchronize());
    float total = 0, ms;
    for (int i = 0; i < rounds; i++) {
        check(cudaEventElapsedTime(&ms, starts[i], ends[i]));
        total += ms;
    }
    printf("%.4f\n", total / rounds);
}

static NppStreamContext npp_context() {
    cudaDeviceProp device;
    check(cudaGetDeviceProperties(&device, 0));
    NppStreamContext context = {};
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
    context.nCudaDevAttrComputeCapabilityMinor = device.minor;
    return context;
}

int main(int argc, char **argv) {
    std::string kind = argv[1];
    int n = atoi(argv[2]), radius = argc > 3 ? atoi(argv[3]) : 0, side = 2 * radius + 1;
    float *a = allocate(n * n), *b = allocate(n * n), *c = allocate(n * n);
    auto nothing = [] {};
    if (kind == "cuBLAS") {
        cublasHandle_t blas;
        check(cublasCreate(&blas));
        float one = 1, zero = 0;
        report(20, [&] { return cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, b, n, &zero, c, n); },
               nothing);
    } else if (kind == "NPP") {
        NppStreamContext context = npp_context();
        int pitch = n * sizeof(float);
        report(100, [&] {
            return nppiFilterBorder_32f_C1R_Ctx(a, pitch, {n, n}, {0, 0}, c, pitch, {n, n}, b, {side, side},
                                                {radius, radius}, NPP_BORDER_REPLICATE, context);
        }, nothing);
    } else if (kind == "CUB") {
        size_t bytes = n * n * sizeof(float);
        float total;
        report(100, [&] { return cub::DeviceReduce::Sum(b, bytes, a, c, n * n); },
               [&] { check(cudaMemcpy(&total, c, sizeof total, cudaMemcpyDeviceToHost)); });
    } else {
        report(100, [&] { return cudaMemcpyAsync(c, a, n * n * sizeof(float), cudaMemcpyDeviceToDevice); }, nothing);
    }
    return 0;
}
