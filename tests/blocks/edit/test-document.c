/* History, signals, locks and limits. */
#include "tests/blocks/edit/cb-test-edit.h"

static void set_number(CbDocument *document, const char *from, const char *to) {
  CB_CHANGE(document, cb_document_set_field(document, cb_test_pick(document, from), 0, to));
}

CB_TEST(undoing_to_the_saved_state_is_unmodified) {
  g_autoptr(CbDocument) document = cb_test_document("main { int x = 1; }");
  set_number(document, "1", "2");
  cb_document_set_modified(document, FALSE);
  set_number(document, "2", "3");
  ck_assert(cb_document_get_modified(document));
  cb_document_undo(document);
  ck_assert(!cb_document_get_modified(document));
  cb_document_undo(document);
  set_number(document, "1", "4");
  ck_assert(cb_document_get_modified(document));
  ck_assert(!cb_document_can_redo(document));
}

static void log_change(GString *log, gboolean meaning) {
  g_string_append_c(log, meaning ? 'm' : '-');
}

CB_TEST(a_change_is_announced_once_with_whether_it_has_meaning) {
  g_autoptr(CbDocument) document = cb_test_document("main { int x = 1; }");
  g_autoptr(GString) log = g_string_new(NULL);
  g_signal_connect_swapped(document, "changed", G_CALLBACK(log_change), log);
  CbBlock *main = cb_test_pick(document, "main");
  CB_CHANGE(document, set_number(document, "1", "2"), set_number(document, "2", "3"));
  CB_CHANGE(document, cb_document_place(document, main, 5, 5),
            cb_document_set_flag(document, main, CB_BLOCK_COLLAPSED, TRUE));
  CB_CHANGE(document, cb_document_place(document, main, 5, 5));
  cb_document_undo(document);
  cb_document_undo(document);
  ck_assert_str_eq(log->str, "m--m");
  cb_test_assert_program(document, "main { int x = 1; }");
}

CB_TEST(a_cancelled_change_keeps_what_could_be_redone) {
  g_autoptr(CbDocument) document = cb_test_document("main { int x = 1; }");
  set_number(document, "1", "2");
  cb_document_undo(document);
  cb_document_begin(document);
  set_number(document, "1", "3");
  cb_document_cancel(document);
  cb_document_redo(document);
  cb_test_assert_program(document, "main { int x = 2; }");
  ck_assert_ptr_eq(cb_document_get_touched(document), cb_test_pick(document, "2"));
}

CB_TEST(only_the_stack_that_changed_gets_a_new_stamp) {
  g_autoptr(CbDocument) document =
      cb_test_document("kernel k() { int y = 5; } main { int x = 1; }");
  const CbBlock *kernel = cb_test_pick(document, "kernel"), *main = cb_test_pick(document, "main");
  guint kernel_stamp = cb_document_get_stamp(document, kernel),
        main_stamp = cb_document_get_stamp(document, main);
  set_number(document, "1", "2");
  ck_assert_uint_eq(cb_document_get_stamp(document, kernel), kernel_stamp);
  ck_assert_uint_ne(cb_document_get_stamp(document, main), main_stamp);
}

CB_TEST(a_locked_block_cannot_be_changed_moved_or_deleted_but_can_be_filled) {
  const char *program = "main { while (true) { int x = ?; } }";
  g_autoptr(CbDocument) document = cb_test_document(program);
  CbBlock *locked = cb_test_pick(document, "int x");
  locked->flags |= CB_BLOCK_LOCKED;
  g_autoptr(GPtrArray) itself = cb_test_pick_one(document, "int x");
  g_autoptr(GPtrArray) around = cb_test_pick_one(document, "while");
  CB_REFUSED(document, "exercise", cb_edit_delete(document, itself));
  CB_REFUSED(document, "exercise", cb_edit_delete(document, around));
  CB_REFUSED(document, "exercise", cb_edit_lift(document, itself, 9, 9));
  CB_REFUSED(document, "exercise", cb_edit_rename(document, locked, "y"));
  CB_REFUSED(document, "exercise",
             cb_document_set_flag(document, around->pdata[0], CB_BLOCK_DISABLED, TRUE));
  cb_test_assert_program(document, program);
  ck_assert(!cb_document_can_undo(document));
  CB_CHANGE(document, cb_document_replace(document, cb_test_pick(document, "?"),
                                          cb_formula_parse_value("7", NULL)));
  cb_test_assert_program(document, "main { while (true) { int x = 7; } }");
}

CB_TEST(a_block_that_does_not_fit_is_refused) {
  g_autoptr(CbDocument) document = cb_test_document("main { int x = 1; }");
  CB_REFUSED(
      document, "does not fit",
      cb_document_replace(document, cb_test_pick(document, "1"), cb_block_new_named("break")));
  CB_REFUSED(document, "does not fit",
             cb_document_insert(document, cb_position_end(cb_test_pick(document, "main")),
                                cb_block_new_named("setting")));
  cb_test_assert_program(document, "main { int x = 1; }");
}

CB_TEST(nesting_stops_at_the_limit_that_files_have) {
  g_autoptr(CbDocument) document = cb_test_document("main { }");
  CbBlock *inner = cb_test_pick(document, "main");
  g_autoptr(GError) error = NULL;
  while (error == NULL) {
    CbBlock *scope = cb_block_new_named("scope");
    cb_document_begin(document);
    cb_document_insert(document, cb_position_end(inner), scope);
    inner = cb_document_end(document, &error) ? scope : inner;
  }
  CB_ASSERT_CONTAINS(error->message, "100 deep");
  const CbBlock *culprit;
  ck_assert(cb_block_check_shape(cb_document_get_program(document), &culprit, NULL));
}

CB_TEST(adopting_a_copy_touches_only_what_differs) {
  g_autoptr(CbDocument) document = cb_test_document("main { int a = 1; int b = 2; int c = 3; }");
  CbBlock *last = cb_test_pick(document, "int c");
  last->flags |= CB_BLOCK_LOCKED;
  const char *changed = "main { int a = 1; a++; a--; int c = 3; } kernel k() {}";
  ck_assert(cb_document_adopt(document, cb_test_program(changed), NULL));
  cb_test_assert_program(document, changed);
  ck_assert_ptr_eq(cb_test_pick(document, "int c"), last);
  cb_document_undo(document);
  cb_test_assert_program(document, "main { int a = 1; int b = 2; int c = 3; }");
}
