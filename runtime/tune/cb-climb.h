/* Hill climbing over one loop's knobs: doubles and halves them while that makes the loop faster. */
#pragma once

#include "codegen/parallel/cb-knobs.h"

typedef struct {
  CbKnobs best, trial;
  double best_ms;
  guint move;    /* the next to try */
  GArray *tried; /* of CbKnobs */
} CbClimb;

CbClimb *cb_climb_new(const CbKnobs *start, double ms);
void cb_climb_free(CbClimb *climb);

/* Sets `trial` to an untried neighbour of the best; FALSE when there is none left. */
gboolean cb_climb_propose(CbClimb *climb);
/* What the trial took; INFINITY if it did not work. */
void cb_climb_record(CbClimb *climb, double ms);
