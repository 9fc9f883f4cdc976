/* Objections, and the errors that they become. */
#include "codegen/parallel/analysis/cb-objection.h"

#include <glib/gi18n.h>

CbObjection *cb_objection_new(CbObjectionKind kind, const CbBlock *block, const char *format, ...) {
  CbObjection *objection = g_new(CbObjection, 1);
  va_list arguments;
  va_start(arguments, format);
  *objection = (CbObjection){kind, block, NULL, g_strdup_vprintf(format, arguments)};
  va_end(arguments);
  return objection;
}

void cb_objection_free(CbObjection *objection) {
  g_free(objection->reason);
  g_free(objection);
}

void cb_objection_report(const CbObjection *objection, CbDiagnostics *diagnostics) {
  gboolean is_dependence = objection->kind == CB_OBJECTION_DEPENDENCE;
  CbDiagnostic *diagnostic = cb_diagnostics_add(
      diagnostics, is_dependence ? CB_DIAGNOSTIC_DEPENDENCE : CB_DIAGNOSTIC_UNSUPPORTED,
      objection->block,
      is_dependence
          ? _("Iterations run in any order, so none may need another. Write the results to a second array, or use a plain loop.")
          : _("Move that part out of the parallel loop, or use a plain loop."),
      _("this loop cannot run in parallel: %s"), objection->reason);
  if (objection->other != NULL && objection->other != objection->block) {
    diagnostic->other_block = objection->other->id;
    diagnostic->other_line = objection->other->line;
  }
}
