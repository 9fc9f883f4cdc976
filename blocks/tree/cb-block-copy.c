/* Deep copies. */
#include "blocks/tree/cb-block-private.h"
#include "blocks/tree/cb-walk.h"

/* `declarations` is made on first need, and maps each used declaration to its copy. */
static CbBlock *duplicate(const CbBlock *block, GHashTable **declarations) {
  CbBlock *copy = cb_block_allocate(block->genus);
  *copy = *block;
  copy->parent = NULL;
  for (guint i = 0; i < block->genus->n_connectors; i++) {
    CbConnectorKind kind = block->genus->connectors[i].kind;
    CbSlot *slot = &copy->slots[i];
    if (kind == CB_CONNECTOR_FIELD)
      slot->text = block->slots[i].text;
    else if (kind != CB_CONNECTOR_SOCKET)
      cb_slot_reserve(slot, block->slots[i].count);
    CB_FOR_EACH (child, &block->slots[i]) {
      slot->blocks[slot->count] = duplicate(child, declarations);
      slot->blocks[slot->count++]->parent = copy;
    }
  }
  if (declarations != NULL && (block->flags & CB_BLOCK_USED)) {
    if (*declarations == NULL)
      *declarations = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(*declarations, (gpointer)block, copy);
  }
  return copy;
}

CbBlock *cb_block_copy(const CbBlock *block) {
  g_autoptr(GHashTable) declarations = NULL;
  CbBlock *copy = duplicate(block, &declarations);
  if (declarations == NULL)
    return copy;
  CB_WALK (walk, copy) {
    CbBlock *old = walk.block->declaration;
    CbBlock *copied = old != NULL ? g_hash_table_lookup(declarations, old) : NULL;
    if (copied != NULL)
      walk.block->declaration = copied;
  }
  return copy;
}

CbBlock *cb_block_clone(const CbBlock *block) {
  CbBlock *clone = duplicate(block, NULL);
  CB_WALK (walk, clone) {
    walk.block->id = cb_block_next_id();
    walk.block->line = 0;
    walk.block->flags &= CB_BLOCK_DISABLED | CB_BLOCK_COLLAPSED | CB_BLOCK_LOCKED;
    walk.block->declaration = NULL;
  }
  return clone;
}
