/* The languages that the printer writes, and the files that travel inside it. */
#pragma once

#include <glib.h>

typedef enum {
  CB_DIALECT_CUDA,        /* C++ for nvcc */
  CB_DIALECT_NVRTC,       /* the same, where no header can be included */
  CB_DIALECT_C,           /* C11, with CUDA's names for the host operations */
  CB_DIALECT_OPENCL_HOST, /* C11, with helpers over OpenCL for them */
  CB_DIALECT_OPENCL,      /* OpenCL C 1.2 */
  CB_N_DIALECTS,
} CbDialect;

static inline gboolean cb_dialect_is_cuda(CbDialect dialect) { return dialect <= CB_DIALECT_NVRTC; }

static inline gboolean cb_dialect_is_host_c(CbDialect dialect) {
  return dialect == CB_DIALECT_C || dialect == CB_DIALECT_OPENCL_HOST;
}

static inline gboolean cb_dialect_has_headers(CbDialect dialect) {
  return dialect != CB_DIALECT_NVRTC && dialect != CB_DIALECT_OPENCL;
}

/* What a dialect calls one of the CUDA runtime's functions, types or constants. Over OpenCL,
 * cudaMemcpy is gpu_memcpy and cudaSuccess is GPU_SUCCESS. Other names stay. Never freed. */
const char *cb_dialect_name(CbDialect dialect, const char *name);

/* The text of a file in print.gresource.xml. Never freed. */
const char *cb_dialect_resource(const char *path);
