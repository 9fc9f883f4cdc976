/* Moving, dropping, swapping and copying blocks. */
#include "blocks/edit/cb-clip.h"
#include "tests/blocks/edit/cb-test-edit.h"

static void drop_new(CbDocument *document, const char *formula, CbDropKind kind,
                     const char *target) {
  CbDrop drop = {kind, cb_block_position(cb_test_pick(document, target))};
  CB_CHANGE(document,
            cb_edit_drop(document,
                         cb_edit_add(document, cb_formula_parse_entry(formula, NULL), 9, 9), drop));
}

CB_TEST(a_dropped_operator_takes_in_what_was_there) {
  g_autoptr(CbDocument) document = cb_test_document("main { x = a * b; }");
  drop_new(document, "? + ?", CB_DROP_REPLACE, "a * b");
  cb_test_assert_program(document, "main { x = a * b + ?; }");
}

CB_TEST(a_displaced_expression_comes_loose_and_a_number_goes) {
  g_autoptr(CbDocument) document = cb_test_document("main { x = a * b; y = 1; }");
  drop_new(document, "p", CB_DROP_REPLACE, "1");
  cb_test_assert_program(document, "main { x = a * b; y = p; }");
  drop_new(document, "q", CB_DROP_REPLACE, "a * b");
  ck_assert(cb_block_is(cb_test_pick(document, "a * b")->parent, CB_OP_LOOSE));
  cb_test_pick(document, "x = q");
}

CB_TEST(a_wrapper_takes_all_that_follows) {
  g_autoptr(CbDocument) document = cb_test_document("main { a++; b++; c++; }");
  drop_new(document, "if (?) {}", CB_DROP_WRAP, "b++");
  cb_test_assert_program(document, "main { a++; if (?) { b++; c++; } }");
  CB_CHANGE(document, cb_edit_unwrap(document, cb_test_pick(document, "if")));
  cb_test_assert_program(document, "main { a++; b++; c++; }");
}

CB_TEST(sockets_refuse_what_makes_no_sense) {
  g_autoptr(CbDocument) document =
      cb_test_document("main { host float a[4]; int n = 1; @free(?); a[7] = 0; }");
  CbPosition array = cb_block_position(cb_test_pick(document, "?")),
             index = cb_block_position(cb_test_pick(document, "7"));
  static const struct {
    const char *formula;
    gboolean as_array, as_index;
  } cases[] = {{"a", TRUE, FALSE},
               {"n", FALSE, TRUE},
               {"\"text\"", FALSE, FALSE},
               {"1 < 2", FALSE, TRUE},
               {"break;", FALSE, FALSE}};
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(CbBlock) block = cb_formula_parse_entry(cases[i].formula, NULL);
    ck_assert_int_eq(cb_position_suits(array, block), cases[i].as_array);
    ck_assert_int_eq(cb_position_suits(index, block), cases[i].as_index);
  }
}

CB_TEST(shifting_goes_through_every_line) {
  static const char *const stages[] = {
      "main { x++; if (c) { a++; } else {} }", "main { if (c) { x++; a++; } else {} }",
      "main { if (c) { a++; x++; } else {} }", "main { if (c) { a++; } else { x++; } }",
      "main { if (c) { a++; } else {} x++; }",
  };
  g_autoptr(CbDocument) document = cb_test_document(stages[0]);
  const CbBlock *line = cb_test_pick(document, "x++");
  int last = G_N_ELEMENTS(stages) - 1;
  for (int i = 1; i <= 2 * last + 1; i++) {
    CB_CHANGE(document, cb_edit_shift(document, cb_block_position(line), 1, i <= last));
    cb_test_assert_program(document, stages[MAX(0, i <= last ? i : 2 * last - i)]);
  }
}

CB_TEST(swapping_keeps_contents_and_loses_nothing) {
  g_autoptr(CbDocument) document = cb_test_document("main { if (a < b) { a++; } else { b++; } }");
  CbBlockId id = cb_test_pick(document, "if")->id;
  CB_CHANGE(document,
            cb_edit_swap(document, cb_test_pick(document, "if"), cb_language_get("while")));
  g_autofree char *loop = cb_formula_write(cb_document_find(document, id));
  ck_assert_str_eq(loop, "while (a < b) {\n  a++;\n}");
  ck_assert(cb_block_is(cb_test_pick(document, "b++")->parent, CB_OP_LOOSE));
}

CB_TEST(deleting_a_value_leaves_a_hole_and_deleting_that_shortens_its_list) {
  g_autoptr(CbDocument) document = cb_test_document("main { f(1, 2); }");
  g_autoptr(GPtrArray) value = cb_test_pick_one(document, "1");
  CB_CHANGE(document, cb_edit_delete(document, value));
  cb_test_assert_program(document, "main { f(?, 2); }");
  g_autoptr(GPtrArray) hole = cb_test_pick_one(document, "?");
  CB_CHANGE(document, cb_edit_delete(document, hole));
  cb_test_assert_program(document, "main { f(2); }");
}

CB_TEST(a_clip_has_no_locks_and_reads_as_text) {
  g_autoptr(CbDocument) document = cb_test_document("main { a++; b = 2; }");
  g_autoptr(GPtrArray) blocks = cb_test_pick_one(document, "a++");
  g_ptr_array_add(blocks, cb_test_pick(document, "b = 2"));
  cb_test_pick(document, "a++")->flags |= CB_BLOCK_LOCKED;
  g_autoptr(CbBlock) clip = cb_clip_new(blocks);
  CB_WALK (walk, clip)
    ck_assert_uint_eq(walk.block->flags, 0);
  g_autofree char *text = cb_clip_write_text(clip);
  g_autoptr(CbBlock) again = cb_clip_parse(text, NULL);
  ck_assert_msg(again != NULL && cb_block_equal(again, clip), "%s", text);
}
