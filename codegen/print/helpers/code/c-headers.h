/* What only the dialects of C need before their code. */

// For: CL_SUCCESS CL_OUT_OF_RESOURCES cl_int cl_mem cl_kernel cl_event cl_device_id
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

// For: bool true false
#include <stdbool.h>

// For: stddef.h NULL size_t ptrdiff_t
#include <stddef.h>
