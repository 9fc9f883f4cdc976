/* The cursor, the selection, and what a screen reader is told. */
#include "tests/blocks/edit/cb-test-edit.h"
#include "ui/canvas/view/cb-reader.h"

static CbBoard *new_board(void) {
  CbBoard *board = cb_board_new();
  g_autoptr(CbDocument) document =
      cb_test_document("kernel k() { if (?) { a++; b++; } else {} c++; } main {}");
  cb_board_set_document(board, document);
  return board;
}

static void assert_walk(CbBoard *board, CbStride stride, gboolean forwards,
                        const char *const *expected) {
  for (CbCursor cursor = board->marks.cursor; *expected != NULL; expected++) {
    ck_assert(cb_cursor_step(&cursor, board->scene, stride, forwards));
    cb_board_set_cursor(board, cursor, FALSE);
    g_autofree char *said = cb_reader_describe(board);
    ck_assert_str_eq(said, *expected);
  }
}

CB_TEST(a_screen_reader_walks_every_row_of_every_stack) {
  g_autoptr(CbBoard) board = new_board();
  assert_walk(board, CB_STRIDE_ROW, TRUE,
              (const char *[]){"kernel k(), level 1, 1 of 2", "if … else, level 2, 1 of 2",
                               "a ++, level 3, 1 of 2", "b ++, level 3, 2 of 2",
                               "next part of if … else", "end of if … else",
                               "c ++, level 2, 2 of 2", "end of kernel k()",
                               "main program, level 1, 2 of 2", NULL});
  assert_walk(board, CB_STRIDE_ROW, FALSE, (const char *[]){"end of kernel k()", NULL});
}

CB_TEST(a_screen_reader_hears_fields_sockets_and_mistakes) {
  g_autoptr(CbBoard) board = new_board();
  cb_marks_add(&board->marks, CB_MARK_ERROR, cb_test_pick(board->document, "?")->id,
               g_strdup("fill me"));
  assert_walk(board, CB_STRIDE_PART, TRUE,
              (const char *[]){"kernel k(), level 1, 1 of 2", "k, a field of kernel k()",
                               "add an item to kernel k()", "if … else, level 2, 1 of 2",
                               "empty, the condition, fill me", NULL});
}

CB_TEST(the_cursor_passes_over_what_is_collapsed) {
  g_autoptr(CbBoard) board = new_board();
  CbBlock *branch = cb_test_pick(board->document, "if");
  CB_CHANGE(board->document,
            cb_document_set_flag(board->document, branch, CB_BLOCK_COLLAPSED, TRUE));
  cb_board_set_cursor(board, cb_cursor_on(branch), FALSE);
  assert_walk(board, CB_STRIDE_ROW, TRUE, (const char *[]){"c ++, level 2, 2 of 2", NULL});
}

CB_TEST(a_range_rises_to_where_its_ends_are_neighbours) {
  g_autoptr(CbBoard) board = new_board();
  cb_board_set_cursor(board, cb_cursor_on(cb_test_pick(board->document, "b++")), FALSE);
  cb_board_extend(board, cb_test_pick(board->document, "c++"));
  g_autoptr(GPtrArray) selected = cb_board_list_selected(board);
  ck_assert(cb_board_delete(board, selected));
  cb_test_assert_program(board->document, "kernel k() {} main {}");
  ck_assert_ptr_eq(cb_board_get_block(board), cb_test_pick(board->document, "kernel"));
  ck_assert_uint_eq(board->trash->len, 1);
}
