/* Expands composite blocks, one level in each round. A teacher's block may stand for anything, so
 * this is where a lowered program's shape and size are kept sound. */
#include <glib/gi18n.h>

#include "blocks/formula/cb-expand.h"
#include "blocks/tree/cb-shape.h"
#include "blocks/tree/cb-walk.h"
#include "codegen/lower/cb-lowering.h"

#define MAX_LOWERED_DEPTH (2 * CB_MAX_DEPTH)
#define MAX_LOWERED_BLOCKS (8 * CB_MAX_BLOCKS)

static CbBlock *make_nothing(const CbConnector *place) {
  return cb_block_new_named(place->category != NULL ? "loose" : "hole");
}

/* Blocks that repeat their sockets double in size with each level that they are nested. */
static gboolean can_afford(CbLowering *lowering, const CbBlock *block) {
  for (guint slot = 0; slot < block->genus->n_connectors; slot++)
    if (block->genus->connectors[slot].repeated)
      CB_FOR_EACH (child, &block->slots[slot])
        lowering->copied +=
            cb_block_height(child) > MAX_LOWERED_DEPTH ? CB_MAX_BLOCKS : cb_block_count(child);
  return lowering->copied < CB_MAX_BLOCKS;
}

/* The blocks that came from the composite's slots have other ids, and are sound already. */
static gboolean check_new_block(const CbBlock *root, const CbBlock *origin,
                                const CbConnector *place, GError **error) {
  const CbBlock *culprit = NULL;
  CB_WALK (walk, root) {
    if (walk.block->id != origin->id || walk.depth > MAX_LOWERED_DEPTH)
      cb_walk_skip(&walk);
    else if (!cb_shape_check_slots(walk.block, &culprit, error))
      return FALSE;
  }
  return cb_shape_check_place(root, origin->parent, place, error);
}

static gboolean check_expansion(const CbBlock *expansion, const CbBlock *origin,
                                const CbConnector *place, GError **error) {
  if (!cb_block_is(expansion, CB_OP_LOOSE))
    return check_new_block(expansion, origin, place, error);
  CB_FOR_EACH (statement, cb_block_slot(expansion, CB_ROLE_BODY))
    if (!check_new_block(statement, origin, place, error))
      return FALSE;
  return TRUE;
}

static CbBlock *expand(CbLowering *lowering, CbBlock *block) {
  if (!cb_block_is(block, CB_OP_COMPOSITE))
    return block;
  const CbConnector *place = cb_block_connector(block);
  if (block->genus->n_expansions == 0 || !can_afford(lowering, block))
    return cb_lowering_replace(block, make_nothing(place));
  const CbBlock origin = *block;
  g_autoptr(CbBlock) expansion = cb_expand(block, lowering->names);
  g_autoptr(GError) error = NULL;
  if (!check_expansion(expansion, &origin, place, &error)) {
    cb_diagnostics_add(lowering->diagnostics, CB_DIAGNOSTIC_WRONG_PLACE, &origin,
                       _("Move it, or put its Expansion right in the block file."),
                       _("what this block stands for does not fit here: %s"), error->message);
    return make_nothing(place);
  }
  /* A generic block around it picks its own expansion by this, before the next check. */
  if (origin.genus->kind != CB_GENUS_COMMAND)
    expansion->type = origin.type;
  return cb_lowering_with_note(g_steal_pointer(&expansion), origin.note);
}

static CbBlock *step(CbLowering *lowering, CbBlock *block) {
  return cb_lower_has_step(block) ? cb_lower_step(lowering, block) : block;
}

typedef struct {
  gsize blocks;
  guint depth;
  gboolean has_steps, has_composites;
} Survey;

static void survey(Survey *found, const CbBlock *block, guint depth) {
  found->blocks++;
  found->depth = MAX(found->depth, depth);
  if (!cb_op_is_core(cb_block_op(block))) {
    found->has_steps |= cb_lower_has_step(block);
    found->has_composites |= cb_block_is(block, CB_OP_COMPOSITE);
  }
  for (guint slot = 0; slot < block->genus->n_connectors; slot++)
    CB_FOR_EACH (child, &block->slots[slot])
      survey(found, child, depth + 1);
}

static void keep_within_limits(CbLowering *lowering) {
  Survey found = {0};
  survey(&found, lowering->program, 0);
  if (found.depth <= MAX_LOWERED_DEPTH && found.blocks <= MAX_LOWERED_BLOCKS &&
      lowering->copied < CB_MAX_BLOCKS)
    return;
  cb_diagnostics_add(lowering->diagnostics, CB_DIAGNOSTIC_LIMIT, NULL,
                     _("Nest fewer added blocks inside each other."),
                     _("the program's blocks stand for more code than cuBlocks can make"));
  cb_block_clear(lowering->program, 0);
  cb_lower_prune(lowering->program);
}

gboolean cb_lower_expand(CbLowering *lowering) {
  Survey found = {0};
  survey(&found, lowering->program, 0);
  /* Steps follow names to their declarations, some of which expanding frees. */
  if (found.has_steps)
    cb_lowering_rewrite(lowering, lowering->program, step);
  if (found.has_composites) {
    cb_lowering_rewrite(lowering, lowering->program, expand);
    keep_within_limits(lowering);
  }
  return found.has_steps || found.has_composites;
}
