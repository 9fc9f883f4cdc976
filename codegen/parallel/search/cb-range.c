/* Counts a loop's rounds: in ints where those surely serve, since that reads best. */
#include "codegen/parallel/search/cb-range.h"

#include "codegen/parallel/cb-compose.h"

/* Ranges count in int, and a grid needs some room above them. */
#define MAX_ROUNDS 2000000000
/* A start or a step up to this fits in that room. */
#define SMALL 65536

static CbBlock *stride_of(const CbLoop *loop) {
  return loop->stride != NULL ? cb_block_copy(loop->stride) : cb_number_new(loop->block, 1);
}

static const CbBlock *low_end(const CbLoop *loop) {
  return loop->step > 0 ? loop->first : loop->limit;
}

static const CbBlock *high_end(const CbLoop *loop) {
  return loop->step > 0 ? loop->limit : loop->first;
}

static gboolean is_a_range(const CbLoop *loop) {
  return loop->step == 1 && loop->stride == NULL && cb_is_int(loop->counter);
}

static gboolean is_within(const CbFacts *facts, const CbBlock *value, gint64 most) {
  gint64 known;
  return cb_facts_value(facts, value, &known) && known >= -most && known <= most;
}

static gboolean counts_in_ints(const CbFacts *facts, const CbLoop *loop) {
  return is_a_range(loop) || (ABS(loop->step) <= SMALL && is_within(facts, low_end(loop), SMALL));
}

static CbBlock *converted(const CbBlock *end, const CbType *type) {
  return CB_BUILD_VALUE(end, cb_type_same(end->type, type) ? "$1" : "($0)$1",
                        CB_TYPE(cb_plain_type(type)), CB_COPY(end));
}

static CbBlock *count_widely(const CbLoop *loop) {
  const CbBlock *test = cb_block_child(loop->block, CB_ROLE_CONDITION);
  gboolean may_wrap =
      cb_block_is(test, CB_OP_BINARY) && cb_block_operator(test) == CB_OPERATOR_NOT_EQUAL;
  return CB_BUILD_VALUE(loop->block,
                        may_wrap ? "$0 - $1" : "$0 >= $1 ? ((size_t)$0 - $1 + $2 - $3) / $2 : 0",
                        CB_TAKE(converted(high_end(loop), cb_loop_test_type(loop))),
                        CB_TAKE(converted(low_end(loop), cb_loop_test_type(loop))),
                        CB_TAKE(stride_of(loop)), CB_INTEGER(!loop->inclusive));
}

/* May be negative when there is none. */
static CbBlock *count_rounds(const CbFacts *facts, const CbLoop *loop) {
  if (!counts_in_ints(facts, loop))
    return CB_BUILD_VALUE(loop->block, "(int)$0", CB_TAKE(count_widely(loop)));
  return CB_BUILD_VALUE(loop->block, "($0 - $1 + $2 - $3) / $2", CB_TAKE(cb_as_int(high_end(loop))),
                        CB_TAKE(cb_as_int(low_end(loop))), CB_TAKE(stride_of(loop)),
                        CB_INTEGER(!loop->inclusive));
}

static CbBlock *counter_after(const CbFacts *facts, const CbLoop *loop, CbBlock *rounds) {
  if (!counts_in_ints(facts, loop))
    rounds = CB_BUILD_VALUE(rounds, "(long long)$0", CB_TAKE(rounds));
  /* An unsigned start would wrap around where the counter does not. */
  const CbType *type =
      cb_type_is_unsigned(loop->first->type) ? loop->counter->type : loop->first->type;
  return CB_BUILD_VALUE(loop->block, loop->step > 0 ? "$0 + $1 * $2" : "$0 - $1 * $2",
                        CB_TAKE(converted(loop->first, type)), CB_TAKE(rounds),
                        CB_TAKE(stride_of(loop)));
}

static void assert_end_fits(const CbFacts *facts, const CbBlock *end, CbBlock *into) {
  if (cb_is_int(end) || is_within(facts, end, MAX_ROUNDS))
    return;
  CB_EMIT(into,
          cb_type_is_unsigned(end->type) ? "assert($0 <= $1);" : "assert($0 >= -$1 && $0 <= $1);",
          CB_COPY(end), CB_INTEGER(MAX_ROUNDS));
}

void cb_range_assert_fits(const CbFacts *facts, const CbLoop *loop, CbBlock *into) {
  if (counts_in_ints(facts, loop)) {
    assert_end_fits(facts, loop->first, into);
    assert_end_fits(facts, loop->limit, into);
  } else {
    CB_EMIT(into, "assert($0 <= $1);", CB_TAKE(count_widely(loop)), CB_INTEGER(MAX_ROUNDS));
  }
}

/* Any other loop becomes a range of its rounds, from which the body works out the counter. */
void cb_range_add(const CbFacts *facts, const CbLoop *loop, CbBlock *parallel, CbNames *names) {
  const char *name = cb_loop_name(loop);
  CbBlock *range;
  if (is_a_range(loop)) {
    range = CB_BUILD_ENTRY(loop->block, "@range($0, $1, $2 + $3);", CB_NAME(name),
                           CB_TAKE(cb_as_int(loop->first)), CB_TAKE(cb_as_int(loop->limit)),
                           CB_INTEGER(loop->inclusive));
  } else {
    const char *round = cb_names_fresh(names, cb_join_name(name, "round"));
    range = CB_BUILD_ENTRY(loop->block, "@range($0, 0, $1);", CB_NAME(round),
                           CB_TAKE(count_rounds(facts, loop)));
    cb_put_last(
        parallel,
        CB_BUILD_STATEMENTS(loop->block, "$0 $1 = $2;", CB_TYPE(cb_plain_type(loop->counter->type)),
                            CB_NAME(name),
                            CB_TAKE(counter_after(facts, loop, cb_name_new(loop->block, round)))));
  }
  guint ranges = cb_slot_index(parallel, "ranges");
  cb_block_insert(parallel, ranges, parallel->slots[ranges].count, range);
}

CbBlock *cb_range_final_counter(const CbFacts *facts, const CbLoop *loop) {
  return counter_after(
      facts, loop, CB_BUILD_VALUE(loop->block, "max($0, 0)", CB_TAKE(count_rounds(facts, loop))));
}
