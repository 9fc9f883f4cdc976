/* From parallel loops to kernels, launches and copies. Compiling and Unfold both come through here.
 */
#pragma once

#include "blocks/check/cb-diagnostic.h"
#include "codegen/parallel/kernel/cb-kernel.h"

/* The live parallel loops under `root`, outermost first. The caller frees the array. */
GPtrArray *cb_list_parallel_loops(const CbBlock *root);
/* Adds an error for each of `loops` that cannot run in parallel; TRUE if there is none. */
gboolean cb_judge_loops(const CbFacts *facts, const GPtrArray *loops, CbDiagnostics *diagnostics);
/* Of CbJob: prepares and plans loops that have been judged. */
GPtrArray *cb_plan_jobs(CbFacts *facts, const GPtrArray *loops);
/* Replaces them, and adds a warning for each optimisation that does not apply. The program needs
 * checking again. */
void cb_offload_loops(CbFacts *facts, const GPtrArray *loops, CbDiagnostics *diagnostics);
