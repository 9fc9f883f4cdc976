/* The passes over parallel loops, in their order. */
#include "codegen/parallel/cb-parallel.h"

#include "blocks/cb-error.h"

gboolean cb_parallel_lower(G_GNUC_UNUSED CbBlock *program,
                           G_GNUC_UNUSED const CbCompileOptions *options,
                           G_GNUC_UNUSED CbCompilation *compilation) {
  return FALSE;
}

gboolean cb_parallel_can_unfold(G_GNUC_UNUSED const CbBlock *block) { return FALSE; }

gboolean cb_parallel_unfold(G_GNUC_UNUSED CbBlock *program, G_GNUC_UNUSED CbBlock *loop,
                            GError **error) {
  g_set_error_literal(error, CB_ERROR, CB_ERROR_INVALID, "not a parallel loop");
  return FALSE;
}

gboolean cb_parallel_can_make(G_GNUC_UNUSED const CbBlock *block) { return FALSE; }

CbBlock *cb_parallel_make(G_GNUC_UNUSED const CbBlock *program, G_GNUC_UNUSED const CbBlock *loop,
                          GError **error) {
  g_set_error_literal(error, CB_ERROR, CB_ERROR_INVALID, "not a loop");
  return NULL;
}
