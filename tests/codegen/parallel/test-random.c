/* Random loop nests against their serial runs. CB_FIRST_SEED moves on to other programs. */
#include "tests/codegen/parallel/cb-loop-test.h"
#include "tests/codegen/parallel/cb-random-nest.h"

#define PROGRAMS 100

static char *nests_for(int index, CbNestKind kind) {
  const char *first = g_getenv("CB_FIRST_SEED");
  return cb_random_nests(index + (first != NULL ? g_ascii_strtoull(first, NULL, 10) : 0), kind);
}

CB_LOOP_TEST(optimisation_blocks_keep_the_result, PROGRAMS) {
  g_autofree char *formula = nests_for(_i, CB_NESTS_PLACED);
  cb_outcome_free(cb_match_serial(formula, FALSE));
}

CB_LOOP_TEST(parallelizing_keeps_the_result, PROGRAMS) {
  g_autofree char *formula = nests_for(_i, CB_NESTS_SERIAL);
  cb_outcome_free(cb_match_serial(formula, TRUE));
}
