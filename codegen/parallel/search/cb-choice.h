/* Which loops of a serial nest to spread over threads. */
#pragma once

#include "codegen/parallel/analysis/cb-nest.h"
#include "codegen/parallel/analysis/cb-objection.h"

typedef struct {
  CbNest *nest;
  GPtrArray *spread;      /* of CbLoop, outermost first; the others run inside each thread */
  GPtrArray *objections;  /* for each loop of the band, why it is not spread; or NULL */
  gboolean needs_atomics; /* so another arrangement may be better */
  gboolean can_split;     /* all that the nest does is known, so its order may be changed */
} CbChoiceOfLoops;

/* `loop` counts. The first `promised` loops of its band are taken on trust where in doubt. */
CbChoiceOfLoops *cb_choose_loops(const CbFacts *facts, CbBlock *loop, guint promised);
void cb_choice_of_loops_free(CbChoiceOfLoops *choice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbChoiceOfLoops, cb_choice_of_loops_free)

/* Whether the outermost loop is among those spread. */
gboolean cb_choice_spreads_root(const CbChoiceOfLoops *choice);
