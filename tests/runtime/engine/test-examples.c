/* The index of the built-in examples, and where results go. */
#include "runtime/engine/cb-examples.h"
#include "runtime/engine/cb-run.h"
#include "tests/support/cb-test.h"

CB_TEST(the_index_lists_every_sample) {
  const GPtrArray *files = cb_test_files("samples", ".cublocks");
  ck_assert_uint_eq(cb_examples()->len, files->len);
  for (guint i = 0; i < cb_examples()->len; i++) {
    const CbExample *example = cb_examples()->pdata[i];
    ck_assert_msg(g_file_test(example->path, G_FILE_TEST_IS_REGULAR), "%s", example->path);
  }
}

CB_TEST(versions_of_one_computation_are_grouped) {
  g_autoptr(GPtrArray) versions = cb_example_versions(cb_example_find("matrix-multiply"));
  ck_assert(g_ptr_array_find(versions, cb_example_find("matrix-multiply-tiled"), NULL));
  ck_assert(!g_ptr_array_find(versions, cb_example_find("vector-add"), NULL));
}

CB_TEST(results_go_beside_the_program_or_else_to_the_data_folder) {
  g_autofree char *program = cb_test_scratch_path("my lab.v2.cu");
  g_autofree char *beside = cb_results_folder(program);
  g_autofree char *expected = g_canonicalize_filename("../my lab.v2.results", program);
  ck_assert_str_eq(beside, expected);
  g_autofree char *untitled = cb_results_folder(NULL);
  ck_assert(g_str_has_prefix(untitled, g_get_user_data_dir()));
}
