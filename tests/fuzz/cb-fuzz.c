#include "tests/fuzz/cb-fuzz.h"

#include "blocks/file/cb-program-file.h"
#include "blocks/formula/cb-formula.h"
#include "blocks/tree/cb-walk.h"
#include "codegen/print/cb-print.h"
#include "runtime/engine/cb-run.h"

size_t cb_fuzz_replace(uint8_t *data, size_t max_size, GBytes *bytes) {
  size_t size = MIN(g_bytes_get_size(bytes), max_size);
  memcpy(data, g_bytes_get_data(bytes, NULL), size);
  return size;
}

static void save_and_load(const CbBlock *program) {
  g_autoptr(GBytes) saved = cb_program_write(program, CB_WRITE_PLAIN);
  g_autoptr(GError) error = NULL;
  g_autoptr(CbBlock) loaded = cb_program_read("saved", saved, &error);
  g_assert_no_error(error);
  g_autoptr(GBytes) again = cb_program_write(loaded, CB_WRITE_PLAIN);
  g_assert_true(g_bytes_equal(saved, again));
}

static void print_and_run(CbBlock *program, gboolean parallelize) {
  g_autoptr(CbCompilation) compilation =
      cb_compile(program, &(CbCompileOptions){.parallelize = parallelize}, NULL);
  for (CbTarget target = CB_TARGET_CUDA; target <= CB_TARGET_C; target++) {
    g_ptr_array_unref(cb_target_check(target, compilation));
    cb_listing_free(cb_print(compilation, target));
  }
  const CbRunOptions options = {.engine = CB_ENGINE_SIM,
                                .limits = {.memory = 16 << 20, .steps = 50000, .output = 1 << 16}};
  g_autoptr(CbReport) report = cb_run(compilation, &options, NULL, NULL, NULL);
  g_free(cb_report_to_json(report));
}

void cb_fuzz_program(CbBlock *program) {
  save_and_load(program);
  g_free(cb_formula_write(program));
  /* A share of the inputs is enough for the slow analysis of loops. */
  print_and_run(program, cb_block_count(program) % 4 == 0);
}
