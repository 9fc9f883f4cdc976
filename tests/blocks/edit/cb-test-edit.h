/* What the tests of editing share. Blocks are picked, and programs compared, by their formulas. */
#pragma once

#include "blocks/edit/cb-edit.h"
#include "blocks/edit/cb-position.h"
#include "blocks/formula/cb-formula.h"
#include "blocks/tree/cb-walk.h"
#include "tests/support/cb-test.h"

CbDocument *cb_test_document(const char *formula);
/* The first block whose formula begins with `start`; the innermost if it is exactly that. */
CbBlock *cb_test_pick(CbDocument *document, const char *start);
/* An array of that block alone. */
GPtrArray *cb_test_pick_one(CbDocument *document, const char *start);
void cb_test_assert_program(CbDocument *document, const char *formula);

/* Runs statements as one change, which must stand, or be refused for a `reason`. */
#define CB_CHANGE(document, ...)                                                                   \
  do {                                                                                             \
    cb_document_begin(document);                                                                   \
    __VA_ARGS__;                                                                                   \
    cb_test_end_change(document, NULL);                                                            \
  } while (0)
#define CB_REFUSED(document, reason, ...)                                                          \
  do {                                                                                             \
    cb_document_begin(document);                                                                   \
    __VA_ARGS__;                                                                                   \
    cb_test_end_change(document, reason);                                                          \
  } while (0)

void cb_test_end_change(CbDocument *document, const char *reason);
