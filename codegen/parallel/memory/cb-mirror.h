/* Keeps a copy of each host array on the device while parallel loops use it, and copies in either
 * direction only when the other side needs what has changed. */
#pragma once

#include "codegen/parallel/kernel/cb-kernel.h"

/* The allocations, copies and frees that are yet to be put into the program. */
typedef struct CbMirrors CbMirrors;

/* Fills in the `mirrors` of every job. */
CbMirrors *cb_mirrors_plan(const GPtrArray *jobs, CbLengths *lengths, CbAdditions *additions);
void cb_mirrors_commit(CbMirrors *mirrors);
void cb_mirrors_free(CbMirrors *mirrors);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbMirrors, cb_mirrors_free)
