/* Which iterations a thread gets: the index arithmetic, the distribution loops and the grid. */
#include "codegen/parallel/kernel/cb-writer.h"

const char *cb_axis_letter(const CbWriter *writer, const CbAxis *axis) {
  static const char *const letters[CB_MAX_RANK] = {"x", "y", "z"};
  return letters[axis - writer->plan->axes];
}

const char *cb_thread_name(const CbWriter *writer) {
  return cb_writer_name(writer, NULL, "thread", NULL);
}

const char *cb_corner_name(const CbWriter *writer, const CbAxis *axis) {
  return cb_writer_name(writer, NULL, "block", cb_loop_name(axis->range));
}

const char *cb_first_name(const CbWriter *writer, const CbAxis *axis) {
  const char *name = cb_loop_name(axis->range);
  return axis->outputs > 1 ? cb_writer_name(writer, NULL, "first", name) : name;
}

const char *cb_output_name(const CbWriter *writer, const CbAxis *axis) {
  g_autofree char *name = g_strconcat("o", cb_axis_letter(writer, axis), NULL);
  return cb_writer_name(writer, NULL, name, NULL);
}

CbBlock *cb_output_number(const CbWriter *writer, const CbAxis *axis) {
  return axis->outputs > 1 ? cb_name_new(writer->origin, cb_output_name(writer, axis))
                           : cb_number_new(writer->origin, 0);
}

CbBlock *cb_add_output_offset(const CbAxis *axis, CbBlock *value, CbBlock *number) {
  return CB_BUILD_VALUE(
      value, axis->run == axis->outputs ? "$0 + $1" : "$0 + $1 / $2 * $3 + $1 % $2", CB_TAKE(value),
      CB_TAKE(number), CB_INTEGER(axis->run), CB_INTEGER(axis->threads * axis->run));
}

CbBlock *cb_thread_offset(const CbWriter *writer, const CbAxis *axis) {
  return CB_BUILD_VALUE(writer->origin, axis->threads > 1 ? "threadIdx.$0 * $1" : "0",
                        CB_NAME(cb_axis_letter(writer, axis)), CB_INTEGER(axis->run));
}

/* The most lanes of any vector along the axis. */
static int lanes_along(const CbWriter *writer, const CbAxis *axis) {
  int lanes = 1;
  CB_EACH (CbStage, stage, writer->plan->stages) {
    if (stage->lanes > 1 && cb_stage_contiguous(stage)->loop == axis->range)
      lanes = MAX(lanes, stage->lanes);
  }
  return lanes;
}

/* Where the first patch starts: vectors need a multiple of their lanes. */
static CbBlock *start_of(const CbWriter *writer, const CbAxis *axis) {
  int lanes = lanes_along(writer, axis);
  return cb_tidy(CB_BUILD_VALUE(writer->origin, lanes > 1 ? "$0 - ($0 & $1)" : "$0",
                                CB_COPY(axis->range->first), CB_INTEGER(lanes - 1)));
}

gboolean cb_axis_starts_early(const CbWriter *writer, const CbAxis *axis) {
  g_autoptr(CbBlock) start = start_of(writer, axis);
  return !cb_block_equal(start, axis->range->first);
}

CbBlock *cb_is_in_range(const CbWriter *writer, const CbAxis *axis, CbBlock *position) {
  return CB_BUILD_VALUE(
      writer->origin, cb_axis_starts_early(writer, axis) ? "$0 >= $1 && $0 < $2" : "$0 < $2",
      CB_TAKE(position), CB_COPY(axis->range->first), CB_COPY(axis->range->limit));
}

/* Threads that share a tile, or whose outputs interleave, are dealt work a block at a time. */
static gboolean deals_to_blocks(const CbWriter *writer, const CbAxis *axis) {
  return axis->run < axis->outputs ||
         cb_plan_has_stage(writer->plan, CB_STAGE_WINDOW, CB_HOME_SHARED) ||
         cb_plan_has_stage(writer->plan, CB_STAGE_SLICE, CB_HOME_SHARED);
}

gboolean cb_axis_overshoots(const CbWriter *writer, const CbAxis *axis) {
  return axis->distribution == CB_DISTRIBUTION_NONE || axis->outputs > 1 ||
         deals_to_blocks(writer, axis);
}

/* $0 the name of the patch's first index, $1 the start, $2 the limit, $3 who I am, $4 how many of
 * us there are, $5 the indices in a patch, $6 the body, $7 and $8 names, $9 the patches in a chunk
 */
static const char *const dealing[] = {
    [CB_DISTRIBUTION_NONE] = "int $0 = $1 + $3 * $5; $6",
    [CB_DISTRIBUTION_CYCLIC] = "@count($0, $1 + $3 * $5, $2, $4 * $5) { $6 }",
    [CB_DISTRIBUTION_BLOCK] = "int $8 = ($2 - $1 + $4 * $5 - 1) / ($4 * $5) * $5;"
                              "int $7 = $1 + $3 * $8;"
                              "@count($0, $7, min($7 + $8, $2), $5) { $6 }",
    [CB_DISTRIBUTION_BLOCK_CYCLIC] = "@count($7, $1 + $3 * ($9 * $5), $2, $4 * ($9 * $5)) {"
                                     "  @count($0, $7, min($7 + $9 * $5, $2), $5) { $6 }"
                                     "}",
};

static CbBlock *deal(const CbWriter *writer, const CbAxis *axis, CbBlock *statements) {
  const CbBlock *origin = writer->origin;
  const char *letter = cb_axis_letter(writer, axis), *name = cb_loop_name(axis->range);
  gboolean to_blocks = deals_to_blocks(writer, axis);
  if (to_blocks)
    cb_put_first(statements, CB_BUILD_STATEMENTS(origin, "int $0 = $1 + $2;",
                                                 CB_NAME(cb_first_name(writer, axis)),
                                                 CB_NAME(cb_corner_name(writer, axis)),
                                                 CB_TAKE(cb_thread_offset(writer, axis))));
  return CB_BUILD_STATEMENTS(
      origin, dealing[axis->distribution],
      CB_NAME(to_blocks ? cb_corner_name(writer, axis) : cb_first_name(writer, axis)),
      CB_TAKE(start_of(writer, axis)), CB_COPY(axis->range->limit),
      CB_TAKE(
          CB_BUILD_VALUE(origin, to_blocks ? "blockIdx.$0" : "@global-index($0)", CB_NAME(letter))),
      CB_TAKE(
          CB_BUILD_VALUE(origin, to_blocks ? "gridDim.$0" : "@grid-threads($0)", CB_NAME(letter))),
      CB_INTEGER(axis->outputs * (to_blocks ? axis->threads : 1)), CB_TAKE(statements),
      CB_NAME(cb_writer_name(writer, NULL, name, "chunk")),
      CB_NAME(cb_writer_name(writer, NULL, name, "share")), CB_INTEGER(writer->plan->chunk));
}

CbBlock *cb_declare_thread(const CbWriter *writer) {
  const CbPlan *plan = writer->plan;
  CbBlock *number = cb_number_new(writer->origin, 0);
  for (guint i = plan->rank; i-- > 0;)
    number = CB_BUILD_VALUE(number, plan->axes[i].threads > 1 ? "$0 * $1 + threadIdx.$2" : "$0",
                            CB_TAKE(number), CB_INTEGER(plan->axes[i].threads),
                            CB_NAME(cb_axis_letter(writer, &plan->axes[i])));
  return CB_BUILD_STATEMENTS(number, "int $0 = $1;", CB_NAME(cb_thread_name(writer)),
                             CB_TAKE(number));
}

CbBlock *cb_for_each_patch(const CbWriter *writer, CbBlock *statements) {
  gboolean repeats = FALSE;
  CB_FOR_EACH_AXIS (axis, writer->plan)
    repeats = repeats || axis->distribution != CB_DISTRIBUTION_NONE;
  gboolean may_still_read = cb_plan_has_stage(writer->plan, CB_STAGE_WINDOW, CB_HOME_SHARED) ||
                            writer->plan->uses[CB_OPTIMISE_PREFETCH];
  if (repeats && may_still_read)
    CB_EMIT(statements, "@sync-threads;");
  CB_FOR_EACH_AXIS (axis, writer->plan)
    statements = deal(writer, axis, statements);
  return statements;
}

static CbBlock *count_indices(const CbWriter *writer, const CbAxis *axis) {
  return CB_BUILD_VALUE(writer->origin, "$0 - $1", CB_COPY(axis->range->limit),
                        CB_TAKE(start_of(writer, axis)));
}

CbBlock *cb_count_blocks(const CbWriter *writer, const CbAxis *axis) {
  gboolean is_capped = axis->distribution != CB_DISTRIBUTION_NONE;
  int span = axis->threads * axis->outputs;
  return CB_BUILD_VALUE(writer->origin, is_capped ? "min(($0 + $1) / $2, $3)" : "($0 + $1) / $2",
                        CB_TAKE(count_indices(writer, axis)), CB_INTEGER(span - 1),
                        CB_INTEGER(span), CB_INTEGER(axis->blocks));
}

CbBlock *cb_launch_new(const CbWriter *writer, const char *kernel) {
  gboolean covers = cb_plan_outputs(writer->plan) == 1;
  CB_FOR_EACH_AXIS (axis, writer->plan)
    covers = covers && axis->distribution == CB_DISTRIBUTION_NONE;
  CbBlock *grid = cb_stack_new(writer->origin), *threads = cb_stack_new(writer->origin);
  CB_FOR_EACH_AXIS (axis, writer->plan) {
    cb_put_last(grid, covers ? count_indices(writer, axis) : cb_count_blocks(writer, axis));
    cb_put_last(threads, cb_number_new(writer->origin, axis->threads));
  }
  return CB_BUILD_ENTRY(writer->origin,
                        covers ? "@cover($0, [], [$1], [$2]);" : "@launch($0, [], [$1], [$2]);",
                        CB_NAME(kernel), CB_TAKE(grid), CB_TAKE(threads));
}
