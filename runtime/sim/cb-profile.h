/* What the simulator counted, for each kernel and each block, and what a student can learn from it.
 * A request is one instruction of one warp, as in Nsight Compute. */
#pragma once

#include "blocks/check/cb-check.h"

#define CB_SECTOR_BYTES 32
#define CB_N_BANKS 32
#define CB_BANK_BYTES 4

/* id, its name in the report. "Ideal" is the least that the same bytes could have cost. */
#define CB_COUNTS(X)                                                                               \
  X(EXECUTIONS, "executions") /* of statements, by threads */                                      \
  X(WARP_EXECUTIONS, "warp_executions")                                                            \
  X(FLOPS, "floating_point_operations")                                                            \
  X(GLOBAL_LOADS, "global_loads") /* by threads */                                                 \
  X(GLOBAL_LOAD_REQUESTS, "global_load_requests")                                                  \
  X(GLOBAL_LOAD_SECTORS, "global_load_sectors")                                                    \
  X(GLOBAL_LOAD_IDEAL, "global_load_ideal_sectors")                                                \
  X(GLOBAL_STORES, "global_stores")                                                                \
  X(GLOBAL_STORE_REQUESTS, "global_store_requests")                                                \
  X(GLOBAL_STORE_SECTORS, "global_store_sectors")                                                  \
  X(GLOBAL_STORE_IDEAL, "global_store_ideal_sectors")                                              \
  X(SHARED_LOADS, "shared_loads")                                                                  \
  X(SHARED_LOAD_REQUESTS, "shared_load_requests")                                                  \
  X(SHARED_LOAD_WAVEFRONTS, "shared_load_wavefronts")                                              \
  X(SHARED_LOAD_IDEAL, "shared_load_ideal_wavefronts")                                             \
  X(SHARED_STORES, "shared_stores")                                                                \
  X(SHARED_STORE_REQUESTS, "shared_store_requests")                                                \
  X(SHARED_STORE_WAVEFRONTS, "shared_store_wavefronts")                                            \
  X(SHARED_STORE_IDEAL, "shared_store_ideal_wavefronts")                                           \
  X(BANK_CONFLICTS, "bank_conflicts") /* wavefronts beyond the ideal */                            \
  X(BRANCHES, "branches")             /* by warps */                                               \
  X(DIVERGENT_BRANCHES, "divergent_branches")                                                      \
  X(GLOBAL_ATOMICS, "global_atomics") /* by threads */                                             \
  X(SHARED_ATOMICS, "shared_atomics")                                                              \
  X(BARRIERS, "barriers") /* by thread blocks */                                                   \
  X(SHUFFLES, "shuffles") /* and votes, by warps */                                                \
  X(THREADS, "threads")   /* that were launched; on the kernel's own block */

#define CB_COUNT_ENUM(id, name) CB_COUNT_##id,
typedef enum { CB_COUNTS(CB_COUNT_ENUM) CB_N_COUNTS } CbCount;

const char *cb_count_name(CbCount count);

/* The costliest request that a memory block made. */
typedef struct {
  const char *array; /* interned */
  gboolean shared, store;
  guint bytes;                   /* that each thread moved */
  const CbType *type;            /* of what it moved */
  guint32 active;                /* a bit for each lane */
  guint32 offsets[CB_WARP_SIZE]; /* in bytes from the start of the array */
  guint cost, ideal;             /* sectors, or wavefronts */
} CbWarpSample;

/* One block of the document. Its counts leave out the blocks inside it. */
typedef struct {
  CbBlockId block;
  guint line;
  guint64 counts[CB_N_COUNTS];
  CbWarpSample sample; /* `active` is 0 when the block has none */
} CbBlockProfile;

/* Of CbBlockProfile, for every block of device code that ran. */
typedef GArray CbProfile;

const CbBlockProfile *cb_profile_find(const CbProfile *profile, CbBlockId block);
/* A rough weight for a heat map, in which a sector counts for more than a wavefront, and that for
 * more than a step of a warp. It is no time. */
double cb_block_profile_cost(const CbBlockProfile *profile);
/* Sentences on what the block wastes and what to do, or NULL when it wastes little. */
char *cb_block_profile_advice(const CbBlockProfile *profile);
