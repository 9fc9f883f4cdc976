#include "codegen/cb-unfold.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/formula/cb-expand.h"
#include "codegen/lower/cb-lowering.h"
#include "codegen/parallel/cb-parallel.h"

gboolean cb_can_unfold(const CbBlock *block) {
  return cb_block_is_live(block) && (block->genus->n_expansions > 0 || cb_lower_has_step(block) ||
                                     cb_parallel_can_unfold(block));
}

static void unfold_in_place(CbBlock *program, CbBlock *block) {
  g_autoptr(CbNames) names = cb_names_new(program);
  CbPosition at = cb_block_position(block);
  const char *note = block->note;
  cb_block_replace(block, cb_block_new_hole());
  block->parent = at.parent; /* a step asks which side it is on */
  CbBlock *result = cb_lower_has_step(block) ? cb_lower_step(NULL, block) : cb_expand(block, names);
  cb_block_free(cb_block_exchange(at.parent, at.slot, at.index, result));
  if (cb_block_is(result, CB_OP_LOOSE)) {
    g_autoptr(CbBlock) loose = cb_block_remove(at.parent, at.slot, at.index);
    result = cb_block_optional(loose, CB_ROLE_BODY);
    cb_block_splice(at.parent, at.slot, at.index, loose, 0);
  }
  if (result != NULL)
    result->note = note;
}

/* Library functions are written in plain C, and a person would have used the composite blocks. */
static void add_library(CbBlock *program) {
  guint first = program->slots[0].count;
  cb_lower_link(program);
  for (guint i = first; i < program->slots[0].count; i++)
    cb_fold(program->slots[0].blocks[i]);
}

/* Lowered blocks share their origin's id, and a document's may not. */
static void make_document(CbBlock *program) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  CB_WALK (walk, program) {
    CbBlock *block = walk.block;
    if (block->id == 0 || !g_hash_table_add(seen, GUINT_TO_POINTER(block->id)))
      block->id = cb_block_next_id();
    block->flags &= ~(CB_BLOCK_BUILTIN | CB_BLOCK_LIBRARY | CB_BLOCK_READS_AHEAD);
    block->declaration = NULL;
  }
}

CbBlock *cb_unfold(const CbBlock *program, const CbBlock *block, GError **error) {
  if (!cb_can_unfold(block)) {
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
                _("This block does not stand for other blocks."));
    return NULL;
  }
  g_autoptr(CbBlock) copy = cb_block_copy(program);
  CbBlock *twin = cb_block_find(copy, block->id);
  if (!cb_parallel_can_unfold(twin))
    unfold_in_place(copy, twin);
  else if (!cb_parallel_unfold(copy, twin, error))
    return NULL;
  add_library(copy);
  make_document(copy);
  const CbBlock *culprit = NULL;
  return cb_block_check_shape(copy, &culprit, error) ? g_steal_pointer(&copy) : NULL;
}
