/* Runs the steps in order, and undoes one that the checker does not accept. */
#include "blocks/import/polish/cb-polish.h"

#include "blocks/check/cb-check.h"
#include "blocks/formula/cb-expand.h"
#include "blocks/import/polish/cb-steps.h"

CbBlockList *cb_polish_find(const CbBlock *root, CbOp op) {
  CbBlockList *found = g_ptr_array_new();
  CB_WALK (walk, root) {
    if (cb_block_is(walk.block, op))
      g_ptr_array_add(found, walk.block);
  }
  for (guint i = 0; i < found->len / 2; i++) {
    CbBlock *first = found->pdata[i];
    found->pdata[i] = found->pdata[found->len - 1 - i];
    found->pdata[found->len - 1 - i] = first;
  }
  return found;
}

CbBlock *cb_block_operand(const CbBlock *value, CbOperator op, CbRole side) {
  gboolean matches =
      value != NULL && cb_block_is(value, CB_OP_BINARY) && cb_block_operator(value) == op;
  return matches ? cb_block_child(value, side) : NULL;
}

void cb_polish_remove(CbBlock *statement) {
  if (statement->note != NULL)
    cb_block_substitute(statement, cb_make_text("comment", g_steal_pointer(&statement->note)));
  else
    cb_block_free(cb_block_take(statement));
}

static guint count_errors(CbBlock *program) {
  g_autoptr(CbDiagnostics) diagnostics = cb_check(program);
  guint count = 0;
  for (guint i = 0; i < diagnostics->len; i++)
    count += ((CbDiagnostic *)diagnostics->pdata[i])->severity == CB_SEVERITY_ERROR;
  return count;
}

void cb_polish(CbBlock *program) {
  static void (*const steps[])(CbBlock * program) = {
      cb_polish_inline_formats,
      cb_polish_defer_first_values,
      cb_polish_restore_aliases,
      cb_polish_drop_error_checks,
      cb_polish_tidy,
      cb_polish_drop_needless_signs,
      cb_polish_make_arrays,
      cb_polish_use_arrays,
      cb_polish_restore_helpers,
      cb_polish_make_timings,
      cb_polish_make_covers,
      cb_fold,
  };
  guint n_errors = count_errors(program), body = cb_block_role(program, CB_ROLE_BODY);
  for (guint i = 0; i < G_N_ELEMENTS(steps); i++) {
    g_autoptr(CbBlock) before = cb_block_copy(program);
    steps[i](program);
    guint n_after = count_errors(program);
    if (n_after > n_errors) {
      cb_block_clear(program, body);
      cb_block_splice(program, body, 0, before, body);
      n_after = count_errors(program);
    }
    n_errors = n_after;
  }
  CbBlock *globals = cb_block_item(program, CB_ROLE_BODY, 0);
  if (cb_block_slot(globals, CB_ROLE_BODY)->count == 0)
    cb_block_free(cb_block_take(globals));
}
