/* What CUDA gives to host code, for programs in plain C. */
#include "c-headers.h"
#include "headers.h"
typedef int T;

static inline T cb_min_T(T a, T b) { return a < b ? a : b; }

static inline T cb_max_T(T a, T b) { return a > b ? a : b; }

static inline T cb_rsqrt_T(T x) { return 1 / sqrt(x); }

// A steady clock.
static double cb_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}
