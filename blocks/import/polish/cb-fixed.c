/* Blocks want a format, and a global's first value, fixed before the run. C and C++ do not. */
#include "blocks/check/cb-check.h"
#include "blocks/formula/cb-build.h"
#include "blocks/import/polish/cb-steps.h"
#include "blocks/tree/cb-walk.h"

/* The text that the variable at `use` always holds, or NULL. */
static const CbBlock *fixed_text(const CbBlock *use) {
  const CbBlock *variable = cb_block_is(use, CB_OP_NAME) ? use->declaration : NULL;
  if (variable == NULL || (variable->flags & (CB_BLOCK_ASSIGNED | CB_BLOCK_ADDRESSED)) ||
      !(variable->type->kind == CB_TYPE_POINTER ||
        (variable->type->qualifiers & CB_QUALIFIER_CONST)))
    return NULL;
  const CbBlock *value = cb_block_child(variable, CB_ROLE_VALUE);
  return cb_block_is(value, CB_OP_STRING) ? value : NULL;
}

void cb_polish_inline_formats(CbBlock *program) {
  g_autoptr(CbBlockList) calls = cb_polish_find(program, CB_OP_CALL);
  for (guint i = 0; i < calls->len; i++) {
    const CbType *signature = ((CbBlock *)calls->pdata[i])->working_type;
    CbBlock *format = signature->is_variadic
                          ? cb_block_argument(calls->pdata[i], signature->n_members - 1)
                          : NULL;
    if (format == NULL || fixed_text(format) == NULL)
      continue;
    CbBlock *variable = format->declaration;
    cb_block_substitute(format, cb_block_clone(fixed_text(format)));
    if (cb_block_is_statement(variable) && !cb_block_mentions(program, cb_block_name(variable)))
      cb_polish_remove(variable);
  }
}

static gboolean needs_the_run(const CbBlock *value, const CbDiagnostics *diagnostics) {
  CB_WALK (walk, value)
    if (cb_block_is(walk.block, CB_OP_CALL))
      return TRUE;
  for (guint i = 0; i < diagnostics->len; i++) {
    const CbDiagnostic *diagnostic = diagnostics->pdata[i];
    if (diagnostic->kind == CB_DIAGNOSTIC_NOT_CONSTANT && diagnostic->block == value->id)
      return TRUE;
  }
  return FALSE;
}

static void defer(CbBlock *global, CbBlock *main, guint index) {
  CbBlock *value = cb_block_take(cb_block_child(global, CB_ROLE_VALUE));
  cb_block_set_text(global, CB_ROLE_TYPE, global->type->unqualified->name);
  if (cb_block_is(value, CB_OP_INITIALIZER)) {
    g_autoptr(CbBlock) braces = value;
    value = CB_BUILD_VALUE(NULL, "$0{$1}", CB_TYPE(global->type->unqualified->name),
                           CB_BLOCKS(cb_block_slot(braces, CB_ROLE_VALUES)));
  }
  cb_block_insert(
      main, cb_block_role(main, CB_ROLE_BODY), index,
      cb_block_stamp(cb_make_assign(cb_make_named("name", cb_block_name(global)), "=", value),
                     global->line));
}

/* The main program starts by setting them, in their order. */
void cb_polish_defer_first_values(CbBlock *program) {
  CbBlock *main = cb_program_main(program);
  g_autoptr(CbBlockList) globals = cb_program_list(program, CB_OP_DECLARE);
  g_autoptr(CbDiagnostics) diagnostics = cb_check(program);
  for (guint i = 0, deferred = 0; main != NULL && i < globals->len; i++) {
    CbBlock *global = globals->pdata[i];
    if (cb_block_space(global) == CB_SPACE_LOCAL && global->type->kind != CB_TYPE_ARRAY &&
        global->type->kind != CB_TYPE_ERROR &&
        needs_the_run(cb_block_child(global, CB_ROLE_VALUE), diagnostics))
      defer(global, main, deferred++);
  }
}
