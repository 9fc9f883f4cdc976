/* Reductions in three steps: each thread updates a copy of its own, a tree in shared memory
 * combines a block's, and the host combines the blocks'. It takes no atomics, so it works for every
 * type and gives the same result on every run. */
#include "codegen/parallel/kernel/cb-writer.h"

/* Consumes both. */
static CbBlock *join(const CbScalarUse *scalar, CbBlock *total, CbBlock *part) {
  const CbUpdate *update = &scalar->update;
  CbBlock *flag =
      update->reduction != CB_REDUCTION_FLAG
          ? cb_block_new_hole()
          : CB_BUILD_VALUE(total, "($0)$1", CB_TYPE(cb_plain_type(scalar->declaration->type)),
                           CB_TAKE(cb_number_new(total, cb_update_flag(update))));
  return CB_BUILD_STATEMENTS(update->statement, cb_reduction_info(update->reduction)->join,
                             CB_TAKE(total), CB_TAKE(part), CB_TAKE(flag));
}

static int count_most_blocks(const CbPlan *plan) {
  int blocks = 1;
  CB_FOR_EACH_AXIS (axis, plan)
    blocks *= axis->blocks;
  return blocks;
}

static const char *parts_wish(const CbScalarUse *scalar) {
  return cb_join_name(cb_join_name("d", scalar->name), "parts");
}

static CbBlock *number_block(const CbWriter *writer) {
  CbBlock *number = cb_number_new(writer->origin, 0);
  for (guint i = writer->plan->rank; i-- > 0;)
    number = CB_BUILD_VALUE(number, "$0 * gridDim.$1 + blockIdx.$1", CB_TAKE(number),
                            CB_NAME(cb_axis_letter(writer, &writer->plan->axes[i])));
  return number;
}

typedef struct {
  CbBlock *before, *share, *combine, *publish;
} Tree;

static void add_to_tree(const CbWriter *writer, const CbScalarUse *scalar, const char *half,
                        Tree *tree) {
  const CbBlock *origin = scalar->update.statement;
  const char *type = cb_plain_type(scalar->declaration->type), *thread = cb_thread_name(writer);
  const char *identity = cb_reduction_info(scalar->update.reduction)->identity;
  const char *shared = cb_writer_name(writer, NULL, scalar->name, "shared");
  const char *parts = cb_additions_reserve(writer->additions, parts_wish(scalar));
  cb_additions_add(writer->additions,
                   CB_BUILD_ENTRY(origin, "symbol $0 $1[$2];", CB_TYPE(type), CB_NAME(parts),
                                  CB_INTEGER(count_most_blocks(writer->plan))),
                   writer->origin);
  CB_EMIT(tree->before, "shared $0 $1[$2];", CB_TYPE(type), CB_NAME(shared),
          CB_INTEGER(cb_plan_threads(writer->plan)));
  if (identity != NULL)
    CB_EMIT(tree->before, "$0 $1 = $2;", CB_TYPE(type), CB_NAME(scalar->name), CB_NAME(identity));
  CB_EMIT(tree->share, "$0[$1] = $2;", CB_NAME(shared), CB_NAME(thread), CB_NAME(scalar->name));
  cb_put_last(
      tree->combine,
      join(scalar, CB_BUILD_VALUE(origin, "$0[$1]", CB_NAME(shared), CB_NAME(thread)),
           CB_BUILD_VALUE(origin, "$0[$1 + $2]", CB_NAME(shared), CB_NAME(thread), CB_NAME(half))));
  CB_EMIT(tree->publish, "$0[$1] = $2[0];", CB_NAME(parts), CB_TAKE(number_block(writer)),
          CB_NAME(shared));
}

CbBlock *cb_reduce_in_block(const CbWriter *writer, CbBlock *statements) {
  const CbBlock *origin = writer->origin;
  if (!cb_nest_has_role(writer->plan->nest, CB_SCALAR_REDUCTION))
    return statements;
  const char *half = cb_writer_name(writer, NULL, "distance", NULL);
  Tree tree = {cb_stack_new(origin), cb_stack_new(origin), cb_stack_new(origin),
               cb_stack_new(origin)};
  CB_EACH (CbScalarUse, scalar, writer->plan->nest->scalars) {
    if (scalar->role == CB_SCALAR_REDUCTION)
      add_to_tree(writer, scalar, half, &tree);
  }
  int threads = cb_plan_threads(writer->plan),
      widest = threads > 1 ? 1 << (g_bit_storage(threads - 1) - 1) : 0;
  CbBlock *has_partner =
      CB_BUILD_VALUE(origin, threads == 2 * widest ? "$0 < $1" : "$0 < $1 && $0 + $1 < $2",
                     CB_NAME(cb_thread_name(writer)), CB_NAME(half), CB_INTEGER(threads));
  return CB_BUILD_STATEMENTS(origin,
                             "$0 $1"
                             "// Combine the results of the block's threads, two at a time.\n"
                             "$2 @sync-threads;"
                             "for (int $3 = $4; $3 > 0; $3 /= 2) { if ($5) { $6 } @sync-threads; }"
                             "if ($7 == 0) { $8 }",
                             CB_TAKE(tree.before), CB_TAKE(statements), CB_TAKE(tree.share),
                             CB_NAME(half), CB_INTEGER(widest), CB_TAKE(has_partner),
                             CB_TAKE(tree.combine), CB_NAME(cb_thread_name(writer)),
                             CB_TAKE(tree.publish));
}

CbBlock *cb_reduce_on_host(const CbWriter *writer, CbBlock *launch) {
  const CbBlock *origin = writer->origin;
  if (!cb_nest_has_role(writer->plan->nest, CB_SCALAR_REDUCTION))
    return launch;
  const char *blocks = cb_additions_reserve(writer->additions, g_intern_string("blocks"));
  const char *block = cb_writer_name(writer, NULL, "block", NULL);
  CbBlock *count = cb_number_new(origin, 1);
  CB_FOR_EACH_AXIS (axis, writer->plan)
    count =
        CB_BUILD_VALUE(origin, "$0 * $1", CB_TAKE(count), CB_TAKE(cb_count_blocks(writer, axis)));
  CbBlock *result = CB_BUILD_STATEMENTS(origin, "$0 int $1 = $2;", CB_TAKE(launch), CB_NAME(blocks),
                                        CB_TAKE(count));
  CB_EACH (CbScalarUse, scalar, writer->plan->nest->scalars) {
    if (scalar->role != CB_SCALAR_REDUCTION)
      continue;
    const char *parts =
        cb_additions_reserve(writer->additions, cb_join_name(scalar->name, "parts"));
    CB_EMIT(result, "$0 $1[$2]; @copy(to_host, $1, $3, $4); @count($5, 0, $4) { $6 }",
            CB_TYPE(cb_plain_type(scalar->declaration->type)), CB_NAME(parts),
            CB_INTEGER(count_most_blocks(writer->plan)),
            CB_NAME(cb_additions_find(writer->additions, parts_wish(scalar))), CB_NAME(blocks),
            CB_NAME(block),
            CB_TAKE(join(scalar, cb_name_new(origin, scalar->name),
                         CB_BUILD_VALUE(origin, "$0[$1]", CB_NAME(parts), CB_NAME(block)))));
  }
  return result;
}
