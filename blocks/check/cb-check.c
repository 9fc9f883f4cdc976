/* The order of the check: globals, then every function's signature, then their bodies. */
#include "blocks/check/cb-checker.h"

static void forget_last_check(CbBlock *program) {
  const CbType *unknown = cb_type_basic(CB_TYPE_ERROR);
  CB_WALK (walk, program) {
    CbBlock *block = walk.block;
    block->flags &= ~(CB_BLOCK_USED | CB_BLOCK_ASSIGNED | CB_BLOCK_ADDRESSED | CB_BLOCK_CONSTANT);
    block->type = block->working_type = unknown;
    block->declaration = NULL;
    block->builtin = NULL;
  }
}

static gboolean is_function(const CbBlock *top) {
  return cb_block_is(top, CB_OP_MAIN) || cb_block_is(top, CB_OP_KERNEL) ||
         cb_block_is(top, CB_OP_FUNCTION);
}

static void declare_function(CbChecker *checker, CbBlock *function, const CbBlock *program) {
  if (!cb_block_is(function, CB_OP_MAIN)) {
    if (cb_checker_claim_name(checker, function))
      g_hash_table_insert(checker->functions, (gpointer)cb_block_name(function), function);
  } else if (function != cb_program_main(program)) {
    cb_checker_fail(checker, CB_DIAGNOSTIC_DUPLICATE_NAME, function,
                    _("Delete or disable one of them."), _("there is already a main program"));
    cb_checker_relate(checker, cb_program_main(program));
  }
  cb_check_signature(checker, function);
}

static void check_function(CbChecker *checker, CbBlock *function) {
  checker->function = function;
  checker->side = cb_block_side(function);
  g_hash_table_remove_all(checker->labels);
  CbScope scope = cb_checker_enter(checker);
  cb_check_parameters(checker, function);
  cb_check_stack(checker, cb_block_slot(function, CB_ROLE_BODY));
  cb_check_returns(checker, function);
  cb_checker_leave(checker, scope);
}

CbDiagnostics *cb_check(CbBlock *program) {
  CbChecker checker;
  cb_checker_init(&checker);
  forget_last_check(program);
  g_autoptr(GPtrArray) functions = g_ptr_array_new();
  CB_FOR_EACH (top, cb_block_slot(program, CB_ROLE_BODY)) {
    if (!cb_block_is_live(top))
      continue;
    if (is_function(top))
      g_ptr_array_add(functions, top);
    else if (cb_block_is(top, CB_OP_GLOBALS))
      cb_check_stack(&checker, cb_block_slot(top, CB_ROLE_BODY));
    else
      cb_check_unknown(&checker, top);
  }
  for (guint i = 0; i < functions->len; i++)
    declare_function(&checker, functions->pdata[i], program);
  for (guint i = 0; i < functions->len; i++)
    check_function(&checker, functions->pdata[i]);
  cb_check_device_limits(&checker, program);
  CbDiagnostics *diagnostics = g_steal_pointer(&checker.diagnostics);
  cb_checker_clear(&checker);
  return diagnostics;
}
