/* Finds the serial loops that can run in parallel, and makes parallel loops of them. */
#pragma once

#include "codegen/cb-compile.h"
#include "codegen/parallel/analysis/cb-facts.h"

/* The loops to try. Those that directives mark are always among them. */
typedef enum { CB_SEARCH_MARKED, CB_SEARCH_ALL } CbSearchScope;

/* `reports`, of CbLoopReport, gains an entry for each loop that was tried or lies inside one that
 * became parallel. The program is checked again afterwards. */
void cb_search_program(CbFacts *facts, CbSearchScope scope, GArray *reports,
                       CbDiagnostics *diagnostics);
/* Tries `loop` alone. FALSE, with the reason as its report, if it stays as it was. */
gboolean cb_search_loop(CbFacts *facts, CbBlock *loop, GArray *reports);

/* The entry for `loop`, made on first use. */
CbLoopReport *cb_report_of_loop(GArray *reports, const CbBlock *loop);
