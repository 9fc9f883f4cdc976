/* A long inner loop that all of a thread's outputs, or all of a block's threads, go through in
 * step. */
#include "codegen/parallel/kernel/cb-writer.h"

static CbHome home_of(const CbPlan *plan, const CbBlock *loop) {
  CB_EACH (CbStage, stage, plan->stages) {
    if (stage->sliced != NULL && stage->sliced->block == loop && stage->home != CB_HOME_ARRAY)
      return stage->home;
  }
  return CB_HOME_ARRAY;
}

gboolean cb_is_sliced(const CbPlan *plan, const CbBlock *statement) {
  return home_of(plan, statement) != CB_HOME_ARRAY;
}

const char *cb_step_name(const CbWriter *writer, const CbLoop *loop) {
  return cb_writer_name(writer, NULL, cb_loop_name(loop), "step");
}

const char *cb_buffer_name(const CbWriter *writer, const CbLoop *loop) {
  return cb_writer_name(writer, loop, "buffer", NULL);
}

static const char *start_name(const CbWriter *writer, const CbLoop *loop) {
  return cb_writer_name(writer, NULL, cb_loop_name(loop), "start");
}

typedef enum { DECLARE, LOAD, FETCH, COMMIT } Move;

/* Does one thing to every slice of `loop`. Consumes `start`, which may be NULL. */
static CbBlock *move_all(const CbWriter *writer, const CbLoop *loop, Move move, CbBlock *start) {
  g_autoptr(CbBlock) first = start;
  CbBlock *result = cb_stack_new(loop->block);
  CB_EACH (CbStage, stage, writer->plan->stages) {
    if (stage->sliced != loop || stage->home == CB_HOME_ARRAY)
      continue;
    cb_put_last(result, move == DECLARE ? cb_stage_declare(writer, stage)
                        : move == LOAD  ? cb_stage_load(writer, stage, first)
                        : move == FETCH ? cb_stage_fetch(writer, stage, first)
                                        : cb_stage_commit(writer, stage));
  }
  return result;
}

static CbBlock *write_step(const CbWriter *writer, const CbLoop *loop) {
  return cb_for_each_output_boldly(writer, *cb_body_of(loop->block));
}

static CbBlock *write_in_registers(const CbWriter *writer, const CbLoop *loop) {
  const char *name = cb_loop_name(loop);
  return CB_BUILD_STATEMENTS(loop->block, "@count($0, $1, $2, ?, $3) { $4 $5 $6 }", CB_NAME(name),
                             CB_COPY(loop->first), CB_TAKE(cb_loop_end(loop)),
                             CB_NAME(cb_unroll_for(writer, loop)),
                             CB_TAKE(move_all(writer, loop, DECLARE, NULL)),
                             CB_TAKE(move_all(writer, loop, LOAD, cb_name_new(loop->block, name))),
                             CB_TAKE(write_step(writer, loop)));
}

/* `count` steps of the slice that starts at `start`. Consumes `count`. */
static CbBlock *write_steps(const CbWriter *writer, const CbLoop *loop, const char *start,
                            CbBlock *count, const char *unroll) {
  return CB_BUILD_STATEMENTS(loop->block, "@count($0, 0, $1, ?, $2) { int $3 = $4 + $0; $5 }",
                             CB_NAME(cb_step_name(writer, loop)), CB_TAKE(count), CB_NAME(unroll),
                             CB_NAME(cb_loop_name(loop)), CB_NAME(start),
                             CB_TAKE(write_step(writer, loop)));
}

static CbBlock *write_tiled(const CbWriter *writer, const CbLoop *loop) {
  const CbBlock *origin = loop->block;
  const char *start = start_name(writer, loop);
  int depth = writer->plan->depth;
  CbBlock *steps = CB_BUILD_VALUE(origin, "min($0, $1 - $2)", CB_INTEGER(depth),
                                  CB_TAKE(cb_loop_end(loop)), CB_NAME(start));
  const char *unroll = cb_unroll_for(writer, loop);
  return CB_BUILD_STATEMENTS(
      origin, "@count($0, $1, $2, $3) { $4 @sync-threads; $5 @sync-threads; }", CB_NAME(start),
      CB_COPY(loop->first), CB_TAKE(cb_loop_end(loop)), CB_INTEGER(depth),
      CB_TAKE(move_all(writer, loop, LOAD, cb_name_new(origin, start))),
      CB_TAKE(write_steps(writer, loop, start, steps, g_str_equal(unroll, "all") ? "8" : unroll)));
}

static CbBlock *write_prefetched(const CbWriter *writer, const CbLoop *loop) {
  const CbBlock *origin = loop->block;
  const char *start = start_name(writer, loop);
  const char *rest = cb_writer_name(writer, loop, cb_loop_name(loop), "rest");
  int depth = writer->plan->depth;
  CbBlock *next = CB_BUILD_VALUE(origin, "$0 + $1", CB_NAME(start), CB_INTEGER(depth));
  CbBlock *left = CB_BUILD_VALUE(origin, "$0 - $1", CB_TAKE(cb_loop_end(loop)), CB_NAME(rest));
  return CB_BUILD_STATEMENTS(
      origin,
      "int $0 = 0;"
      "$1 @sync-threads;"
      "int $2 = $3 + max($4 - $3, 0) / $5 * $5;"
      "@count($6, $3, $2, $5) {"
      "  // Ask for the next slice, work on this one meanwhile, then fill the other tiles.\n"
      "  $7 $8 $9 @sync-threads;"
      "  $0 = 1 - $0;"
      "}"
      "// The steps that do not fill a slice.\n"
      "$10",
      CB_NAME(cb_buffer_name(writer, loop)),
      CB_TAKE(move_all(writer, loop, LOAD, cb_block_copy(loop->first))), CB_NAME(rest),
      CB_COPY(loop->first), CB_TAKE(cb_loop_end(loop)), CB_INTEGER(depth), CB_NAME(start),
      CB_TAKE(move_all(writer, loop, FETCH, next)),
      CB_TAKE(write_steps(writer, loop, start, cb_number_new(origin, depth),
                          depth <= 32 ? "all" : "32")),
      CB_TAKE(move_all(writer, loop, COMMIT, NULL)),
      CB_TAKE(write_steps(writer, loop, rest, left, "1")));
}

CbBlock *cb_write_sliced_loop(const CbWriter *writer, const CbLoop *loop) {
  if (home_of(writer->plan, loop->block) == CB_HOME_REGISTERS)
    return write_in_registers(writer, loop);
  return writer->plan->uses[CB_OPTIMISE_PREFETCH] ? write_prefetched(writer, loop)
                                                  : write_tiled(writer, loop);
}
