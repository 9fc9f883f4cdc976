/* The same passes as edits of the document: Make parallel, and Unfold. */
#include "codegen/parallel/cb-parallel.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "codegen/parallel/analysis/cb-pointers.h"
#include "codegen/parallel/cb-draft.h"
#include "codegen/parallel/cb-offload.h"
#include "codegen/parallel/search/cb-reshape.h"
#include "codegen/parallel/search/cb-search.h"

gboolean cb_parallel_can_unfold(const CbBlock *block) { return cb_is_parallel(block); }

static gboolean share_an_array(const CbFacts *facts, CbBlock *a, CbBlock *b) {
  g_autoptr(CbNest) first = cb_nest_new(facts, a);
  g_autoptr(CbNest) second = cb_nest_new(facts, b);
  CB_EACH (CbArrayUse, array, first->arrays) {
    g_autoptr(GPtrArray) group = cb_swap_group(facts, array->declaration);
    CB_EACH (CbBlock, member, group) {
      if (cb_nest_array(second, member) != NULL)
        return TRUE;
    }
  }
  return FALSE;
}

/* `loop` and those that share an array with it, or with one of those; in the order of the text. */
static GPtrArray *list_related(const CbFacts *facts, CbBlock *loop) {
  GPtrArray *loops = cb_list_parallel_loops(cb_block_top(loop));
  g_autoptr(GPtrArray) related = g_ptr_array_new();
  g_ptr_array_add(related, loop);
  for (guint i = 0; i < related->len; i++) {
    CB_EACH (CbBlock, other, loops) {
      if (!g_ptr_array_find(related, other, NULL) &&
          share_an_array(facts, related->pdata[i], other))
        g_ptr_array_add(related, other);
    }
  }
  for (guint i = loops->len; i-- > 0;) {
    if (!g_ptr_array_find(related, loops->pdata[i], NULL))
      g_ptr_array_remove_index(loops, i);
  }
  return loops;
}

gboolean cb_parallel_unfold(CbBlock *program, CbBlock *loop, GError **error) {
  g_autoptr(CbDraft) draft = cb_draft_open(program, error);
  if (draft == NULL)
    return FALSE;
  g_autoptr(GPtrArray) loops = list_related(draft->facts, loop);
  g_autoptr(CbDiagnostics) diagnostics = cb_diagnostics_new();
  if (!cb_judge_loops(draft->facts, loops, diagnostics))
    return cb_draft_refuse(diagnostics, error);
  cb_offload_loops(draft->facts, loops, diagnostics);
  cb_draft_close(draft);
  return TRUE;
}

gboolean cb_parallel_can_make(const CbBlock *block) {
  if (!cb_block_is_loop(block) || !cb_block_is_live(block) ||
      cb_block_side(cb_block_top(block)) != CB_SIDE_HOST)
    return FALSE;
  while (block != NULL && !cb_is_parallel(block))
    block = block->parent;
  return block == NULL;
}

static void clear_report(gpointer report) { g_free(((CbLoopReport *)report)->reason); }

CbBlock *cb_parallel_make(const CbBlock *program, const CbBlock *loop, GError **error) {
  g_autoptr(CbBlock) copy = cb_block_copy(program);
  g_autoptr(CbDraft) draft = cb_draft_open(copy, error);
  if (draft == NULL)
    return NULL;
  g_autoptr(GArray) reports = g_array_new(FALSE, TRUE, sizeof(CbLoopReport));
  g_array_set_clear_func(reports, clear_report);
  if (loop == NULL) {
    cb_search_program(draft->facts, CB_SEARCH_ALL, reports, NULL);
  } else if (!cb_search_loop(draft->facts, cb_block_find(copy, loop->id), reports)) {
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID, _("This loop has to stay serial: %s."),
                cb_report_of_loop(reports, loop)->reason);
    return NULL;
  }
  cb_draft_close(draft);
  return g_steal_pointer(&copy);
}
