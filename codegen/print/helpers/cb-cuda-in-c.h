/* CUDA's types and constants, for the dialects that have none of its headers. */
#pragma once

#include "blocks/types/cb-type.h"
#include "codegen/print/cb-dialect.h"

/* A helper file with a piece for each, laid out as the checker and the simulator have them. */
char *cb_cuda_in_c(CbDialect dialect);

/* OpenCL C's name for a number type. */
const char *cb_opencl_scalar_name(const CbType *type);
