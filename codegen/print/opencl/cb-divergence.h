/* In CUDA a barrier does not wait for threads that have returned. In OpenCL that is undefined. */
#pragma once

#include "codegen/print/opencl/cb-opencl-plan.h"

/* A return that only some threads of a block may take, with a barrier still to come; or NULL. */
const CbBlock *cb_find_return_before_barrier(const CbInstance *kernel);
