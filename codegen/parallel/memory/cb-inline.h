/* Inlines a function with parallel loops into the serial loop that calls it, so that its arrays can
 * stay on the device from one call to the next. */
#pragma once

#include "codegen/parallel/analysis/cb-facts.h"

/* Leaves the program checked. */
void cb_inline_steps(CbFacts *facts);
