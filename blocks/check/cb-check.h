/* The checker: resolves names, works out types, and finds every mistake in one pass. */
#pragma once

#include "blocks/check/cb-diagnostic.h"

/* CUDA's limits, which hold on every GPU that CUDA supports. */
#define CB_WARP_SIZE 32
#define CB_MAX_THREADS 1024
#define CB_MAX_THREADS_Z 64
#define CB_MAX_GRID_X G_MAXINT32
#define CB_MAX_GRID_YZ 65535
#define CB_MAX_SHARED_BYTES 49152
#define CB_MAX_CONSTANT_BYTES 65536

/* Fills in what each live block's checker fields ask for, and returns the mistakes. A program with
 * no main passes; only running it does not. */
CbDiagnostics *cb_check(CbBlock *program);
