/* Puts sizes that never change into a loop as constants. The compiler can then unroll by them, and
 * drop the tests of alignment. */
#pragma once

#include "codegen/parallel/analysis/cb-nest.h"

/* An assertion before the loop keeps each honest when the blocks or the code are edited later. TRUE
 * if there was one: the program then needs checking again. */
gboolean cb_specialise_loop(const CbNest *nest);
