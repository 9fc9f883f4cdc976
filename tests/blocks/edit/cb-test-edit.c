/* Helpers for the tests of editing. */
#include "tests/blocks/edit/cb-test-edit.h"

CbDocument *cb_test_document(const char *formula) {
  return cb_document_new(cb_test_program(formula));
}

CbBlock *cb_test_pick(CbDocument *document, const char *start) {
  CbBlock *found = NULL;
  CB_WALK (walk, cb_document_get_program(document)) {
    if (walk.block->parent == NULL || cb_block_is(walk.block, CB_OP_LOOSE))
      continue;
    g_autofree char *formula = cb_formula_write(walk.block);
    if (g_str_equal(formula, start))
      return walk.block;
    if (found == NULL && g_str_has_prefix(formula, start))
      found = walk.block;
  }
  ck_assert_msg(found != NULL, "no block begins with %s", start);
  return found;
}

GPtrArray *cb_test_pick_one(CbDocument *document, const char *start) {
  GPtrArray *blocks = g_ptr_array_new();
  g_ptr_array_add(blocks, cb_test_pick(document, start));
  return blocks;
}

void cb_test_assert_program(CbDocument *document, const char *formula) {
  g_autoptr(CbBlock) program = cb_test_program(formula);
  g_autofree char *expected = cb_formula_write(program);
  g_autofree char *actual = cb_formula_write(cb_document_get_program(document));
  ck_assert_msg(g_str_equal(actual, expected), "the program is\n%s\nand should be\n%s", actual,
                expected);
}

void cb_test_end_change(CbDocument *document, const char *reason) {
  g_autoptr(GError) error = NULL;
  gboolean stands = cb_document_end(document, &error);
  if (reason == NULL) {
    CB_ASSERT_NO_ERROR(error);
  } else {
    ck_assert_msg(!stands, "the change was not refused");
    CB_ASSERT_CONTAINS(error->message, reason);
  }
}
