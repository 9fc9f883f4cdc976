/* Writes the kernel that a plan describes, and the blocks that launch it. */
#pragma once

#include "codegen/parallel/analysis/cb-lengths.h"
#include "codegen/parallel/kernel/cb-additions.h"
#include "codegen/parallel/kernel/cb-plan.h"

/* One parallel loop on its way to the device. */
typedef struct {
  CbBlock *loop;
  CbBlock *interior; /* or NULL */
  CbNest *nest;
  CbPlan *plan;
  GHashTable *mirrors; /* from a host array's declaration to the name of its copy on the device */
} CbJob;

/* Adds the kernel to `additions`, and gives a loose block to take the place of the loop. */
CbBlock *cb_write_kernel(const CbJob *job, CbLengths *lengths, CbAdditions *additions);
