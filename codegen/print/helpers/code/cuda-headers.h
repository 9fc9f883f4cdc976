/* The header of the CUDA runtime. */

// For: cuda_runtime.h
#include <cuda_runtime.h>
