/* Keeping functions, and using them elsewhere. */
#include <glib/gstdio.h>

#include "blocks/check/cb-check.h"
#include "blocks/edit/cb-library.h"
#include "blocks/file/cb-program-file.h"
#include "tests/blocks/edit/cb-test-edit.h"

static const char source[] = "setting int n = 3; setting int unused = 4; struct P { int x; };"
                             "int twice(int v) { return 2 * v; } void other() {}"
                             "int area(P p) { return twice(p.x) * n; } main {}";

static CbDocument *keep_and_load(const char *path, const char *program, const char *function) {
  g_autoptr(CbDocument) document = cb_test_document(program);
  g_autoptr(GError) error = NULL;
  cb_library_keep(path, cb_test_pick(document, function), &error);
  CB_ASSERT_NO_ERROR(error);
  return cb_document_new(cb_program_load(path, NULL));
}

CB_TEST(a_kept_function_brings_what_it_needs_and_no_more) {
  g_autofree char *path = cb_test_scratch_path("new/library.cublocks");
  g_autoptr(CbDocument) library = keep_and_load(path, source, "int area");
  g_autofree char *text = cb_formula_write(cb_document_get_program(library));
  ck_assert_ptr_null(strstr(text, "unused"));
  ck_assert_ptr_null(strstr(text, "other"));

  g_autoptr(CbDocument) document = cb_test_document("main {}");
  CB_CHANGE(document, cb_library_use(document, cb_test_pick(library, "int area")));
  g_unlink(path);
  g_autoptr(CbDiagnostics) mistakes = cb_check(cb_document_get_program(document));
  ck_assert_uint_eq(mistakes->len, 0);
  cb_test_pick(document, "int twice");
}

CB_TEST(what_only_shares_a_name_is_told_apart_and_nothing_comes_twice) {
  g_autoptr(CbDocument) library = cb_test_document(
      "int twice(int v) { return 2 * v; } int four(int v) { return twice(twice(v)); }");
  g_autoptr(CbDocument) document = cb_test_document("void twice() {}");
  for (int i = 0; i < 2; i++)
    CB_CHANGE(document, cb_library_use(document, cb_test_pick(library, "int four")));
  cb_test_assert_program(
      document,
      "void twice() {} int twice2(int v) { return 2 * v; } int four(int v) { return twice2(twice2(v)); }");
}

CB_TEST(keeping_again_replaces_the_older_function) {
  g_autofree char *path = cb_test_scratch_path("library.cublocks");
  g_object_unref(keep_and_load(path, "int f() { return 1; }", "int f"));
  g_autoptr(CbDocument) library = keep_and_load(path, "int f() { return 2; }", "int f");
  cb_test_assert_program(library, "int f() { return 2; }");
}

CB_TEST(a_damaged_library_is_left_alone) {
  g_autofree char *path = cb_test_scratch_path("library.cublocks");
  ck_assert(g_file_set_contents(path, "<cublocks", -1, NULL));
  g_autoptr(CbDocument) document = cb_test_document(source);
  ck_assert(!cb_library_keep(path, cb_test_pick(document, "int twice"), NULL));
  g_autofree char *text = cb_test_read(path);
  ck_assert_str_eq(text, "<cublocks");
}
