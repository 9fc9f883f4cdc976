/* What OpenCL 1.2 cannot do, and what only some of its devices can. */
#pragma once

#include "blocks/check/cb-diagnostic.h"

/* An extension, and the first block that needs it. */
typedef struct {
  const char *extension;
  CbBlockId block;
} CbRequirement;

/* Adds an error on each block of a program of core blocks that no device could run. The caller
 * frees the result, which is of CbRequirement. */
GArray *cb_opencl_check(const CbBlock *program, CbDiagnostics *diagnostics);
