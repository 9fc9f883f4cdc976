/* Helpers for the device code of CUDA programs. */

// For: cb_atomic_add_double
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
// Older GPUs have no atomicAdd for doubles.
__device__ double atomicAdd(double *target, double value) {
    unsigned long long *bits = (unsigned long long *)target;
    unsigned long long seen = *bits, expected;
    do {
        expected = seen;
        seen = atomicCAS(bits, expected, __double_as_longlong(__longlong_as_double(seen) + value));
    } while (seen != expected);
    return __longlong_as_double(seen);
}
#endif
