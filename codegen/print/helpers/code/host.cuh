/* Helpers for the host code of CUDA programs. */
#include "headers.h"

// Stops the program when a CUDA call fails.
static void cb_check_cuda(cudaError_t error, const char *file, int line) {
    if (error != cudaSuccess) {
        fprintf(stderr, "%s:%d: CUDA error: %s\n", file, line, cudaGetErrorString(error));
        exit(EXIT_FAILURE);
    }
}

#define CUDA_CHECK(call) cb_check_cuda((call), __FILE__, __LINE__)

// A steady clock, read once the device has finished its work.
static double cb_milliseconds() {
    CUDA_CHECK(cudaDeviceSynchronize());
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// cudaMemPrefetchAsync, whose parameters changed in CUDA 13.
static cudaError_t cb_prefetch(const void *data, size_t bytes, int device, cudaStream_t stream = 0) {
#if CUDART_VERSION >= 13000
    cudaMemLocation place = {};
    place.type = device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
    place.id = device;
    return cudaMemPrefetchAsync(data, bytes, place, 0, stream);
#else
    return cudaMemPrefetchAsync(data, bytes, device, stream);
#endif
}
