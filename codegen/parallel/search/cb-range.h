/* A serial loop's header as the range of a parallel loop, which counts up in ints by one. */
#pragma once

#include "blocks/tree/cb-names.h"
#include "codegen/parallel/analysis/cb-loop.h"

/* Adds to `into` the assertions that the range needs, if any. */
void cb_range_assert_fits(const CbFacts *facts, const CbLoop *loop, CbBlock *into);
void cb_range_add(const CbFacts *facts, const CbLoop *loop, CbBlock *parallel, CbNames *names);
/* The value that the serial loop would leave in its counter. */
CbBlock *cb_range_final_counter(const CbFacts *facts, const CbLoop *loop);
