/* A tile of counts: each block adds into bins of its own in shared memory, where atomics are cheap,
 * and then adds those to the array's. */
#include "codegen/parallel/kernel/cb-writer.h"

const char *cb_bins_name(const CbWriter *writer, const CbArrayUse *array) {
  return cb_writer_name(writer, array, array->name, "tile");
}

CbBlock *cb_count_in_tiles(const CbWriter *writer, CbBlock *statements) {
  const CbBlock *origin = writer->origin;
  const char *bin = cb_writer_name(writer, NULL, "bin", NULL);
  CB_EACH (CbArrayUse, array, writer->plan->histograms) {
    const char *bins = cb_bins_name(writer, array);
    CbBlock *flush =
        cb_atomic_new(CB_REDUCTION_SUM, array->element,
                      CB_BUILD_VALUE(origin, "$0[$1]", CB_NAME(array->name), CB_NAME(bin)),
                      CB_BUILD_VALUE(origin, "$0[$1]", CB_NAME(bins), CB_NAME(bin)));
    statements = CB_BUILD_STATEMENTS(
        origin,
        "shared $0 $1[$2];"
        "@count($3, $4, $2, $5) { $1[$3] = 0; }"
        "@sync-threads; $6 @sync-threads;"
        "@count($3, $4, $2, $5) { if ($1[$3] != 0) { $7 } }",
        CB_TYPE(cb_plain_type(array->element)), CB_NAME(bins),
        CB_TAKE(cb_writer_extent(writer, array, 0)), CB_NAME(bin), CB_NAME(cb_thread_name(writer)),
        CB_INTEGER(cb_plan_threads(writer->plan)), CB_TAKE(statements), CB_TAKE(flush));
  }
  return statements;
}
