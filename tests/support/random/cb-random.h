/* Seeded random programs. One seed always gives the same program.
 *
 * Such a program passes the checker, ends quickly and prints checksums. It does nothing that C or
 * CUDA leaves undefined, and its floating-point arithmetic is exact, so every engine must print the
 * same and find no fault. */
#pragma once

#include "blocks/tree/cb-block.h"

typedef enum {
  CB_RANDOM_HOST = 0,         /* plain C */
  CB_RANDOM_KERNELS = 1 << 0, /* with shared and constant memory, barriers and atomics */
  CB_RANDOM_WARPS = 1 << 1,   /* and shuffles and votes, which OpenCL lacks */
  CB_RANDOM_HOSTILE = 1 << 2, /* reserved and foreign names, and nasty comments; not in formulas */
} CbRandomFlags;

char *cb_random_formula(guint32 seed, CbRandomFlags flags);
CbBlock *cb_random_program(guint32 seed, CbRandomFlags flags);

/* Gives any program's declarations hostile names, and its statements hostile notes. */
void cb_random_make_hostile(CbBlock *program, guint32 seed);
/* One edit of the kinds that the editor allows. It often breaks the checker's rules. */
void cb_random_mutate(CbBlock *program, guint32 seed);
