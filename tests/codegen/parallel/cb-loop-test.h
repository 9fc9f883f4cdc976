/* Compiles parallel loops, and runs them in the simulator beside their serial selves. */
#pragma once

#include "runtime/engine/cb-run.h"
#include "tests/support/cb-test.h"

/* How far a number of a parallel run may be from the serial run's, for its size. Whole numbers must
 * be equal. */
#define CB_FLOAT_TOLERANCE 1e-4

typedef struct {
  CbReport *report;
  GString *output;
} CbOutcome;

/* Asserts that it compiles, and runs with no fault. */
CbOutcome *cb_simulate(CbBlock *program, CbCompileOptions options);
void cb_outcome_free(CbOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbOutcome, cb_outcome_free)

/* Runs it both ways, asserts that the output is the same, and gives the parallel run. */
CbOutcome *cb_simulate_both(CbBlock *program, CbCompileOptions options);
/* The same for a formula, with every loop made parallel that can be if `parallelize`. */
CbOutcome *cb_match_serial(const char *formula, gboolean parallelize);

guint64 cb_count_copies(const CbOutcome *outcome, CbCopyDirection direction);
/* The report of the loop on the line that `marker` points into. */
const CbLoopReport *cb_marked_loop(const CbCompilation *compilation, const char *source,
                                   const char *marker);
/* All its diagnostics, as the command line prints them. */
char *cb_diagnostics_text(const CbDiagnostics *diagnostics);
