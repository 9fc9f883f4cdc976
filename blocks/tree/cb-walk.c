/* A walk keeps its place in each ancestor, so it takes no recursion and no allocation. */
#include "blocks/tree/cb-walk.h"

CbWalk *cb_walk_start(CbWalk *walk, const CbBlock *root) {
  walk->block = (CbBlock *)root;
  walk->depth = 0;
  walk->skip = FALSE;
  return walk;
}

/* Moves to the first child of `parent` from the given place on, if it has one. */
static inline gboolean descend(CbWalk *walk, const CbBlock *parent, guint slot, guint index) {
  for (; slot < parent->genus->n_connectors; slot++, index = 0) {
    if (index < parent->slots[slot].count) {
      g_assert(walk->depth < G_N_ELEMENTS(walk->path));
      walk->path[walk->depth].slot = slot;
      walk->path[walk->depth++].index = index;
      walk->block = parent->slots[slot].blocks[index];
      return TRUE;
    }
  }
  return FALSE;
}

void cb_walk_next(CbWalk *walk) {
  CbBlock *block = walk->block;
  if (!walk->skip && descend(walk, block, 0, 0))
    return;
  walk->skip = FALSE;
  while (walk->depth > 0) {
    block = block->parent;
    walk->depth--;
    if (descend(walk, block, walk->path[walk->depth].slot, walk->path[walk->depth].index + 1))
      return;
  }
  walk->block = NULL;
}

CbBlock *cb_block_find(const CbBlock *root, CbBlockId id) {
  CB_WALK (walk, root)
    if (walk.block->id == id)
      return walk.block;
  return NULL;
}

CbBlock *cb_block_find_name(const CbBlock *root, const char *name) {
  CB_WALK (walk, root)
    if (cb_block_is(walk.block, CB_OP_NAME) && cb_block_name(walk.block) == name)
      return walk.block;
  return NULL;
}

guint cb_block_count(const CbBlock *root) {
  guint count = 0;
  CB_WALK (walk, root)
    count += !cb_block_is_hole(walk.block);
  return count;
}

guint cb_block_height(const CbBlock *root) {
  guint below = 0;
  for (guint i = 0; i < root->genus->n_connectors; i++) {
    CB_FOR_EACH (child, &root->slots[i]) {
      guint height = cb_block_height(child);
      below = MAX(below, height);
    }
  }
  return below + 1;
}

gboolean cb_block_equal(const CbBlock *a, const CbBlock *b) {
  if (a->genus != b->genus)
    return FALSE;
  for (guint i = 0; i < a->genus->n_connectors; i++) {
    const CbSlot *left = &a->slots[i], *right = &b->slots[i];
    if (a->genus->connectors[i].kind == CB_CONNECTOR_FIELD ? left->text != right->text
                                                           : left->count != right->count)
      return FALSE;
    for (guint j = 0; j < left->count; j++)
      if (!cb_block_equal(left->blocks[j], right->blocks[j]))
        return FALSE;
  }
  return TRUE;
}

gboolean cb_block_contains(const CbBlock *root, const CbBlock *block) {
  while (block != NULL && block != root)
    block = block->parent;
  return block != NULL;
}

CbBlock *cb_block_enclosing(const CbBlock *block, CbOp op) {
  while (block != NULL && !cb_block_is(block, op))
    block = block->parent;
  return (CbBlock *)block;
}

CbBlock *cb_block_top(const CbBlock *block) {
  while (block->parent != NULL && !cb_block_is(block->parent, CB_OP_PROGRAM))
    block = block->parent;
  return (CbBlock *)block;
}

gboolean cb_block_is_live(const CbBlock *block) {
  for (; block != NULL; block = block->parent)
    if ((block->flags & CB_BLOCK_DISABLED) || cb_block_is(block, CB_OP_LOOSE))
      return FALSE;
  return TRUE;
}

void cb_block_set_origin(CbBlock *root, const CbBlock *origin) {
  CB_WALK (walk, root) {
    walk.block->id = origin->id;
    walk.block->line = origin->line;
  }
}

CbBlock *cb_program_main(const CbBlock *program) {
  CB_FOR_EACH (top, cb_block_slot(program, CB_ROLE_BODY))
    if (cb_block_is(top, CB_OP_MAIN) && cb_block_is_live(top))
      return top;
  return NULL;
}

static void list_into(GPtrArray *found, const CbBlock *parent, CbOp op) {
  CB_FOR_EACH (block, cb_block_slot(parent, CB_ROLE_BODY)) {
    if (block->flags & CB_BLOCK_DISABLED)
      continue;
    if (cb_block_is(block, op))
      g_ptr_array_add(found, block);
    else if (cb_block_is(block, CB_OP_GLOBALS))
      list_into(found, block, op);
  }
}

GPtrArray *cb_program_list(const CbBlock *program, CbOp op) {
  GPtrArray *found = g_ptr_array_new();
  list_into(found, program, op);
  return found;
}
