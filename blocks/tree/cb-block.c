/* Making, reading and changing blocks. */
#include "blocks/tree/cb-block-private.h"

#include <string.h>

CbBlockId cb_block_next_id(void) {
  static gint last;
  return (CbBlockId)g_atomic_int_add(&last, 1) + 1;
}

CbBlock *cb_block_allocate(const CbGenus *genus) {
  guint n = genus->n_connectors;
  CbBlock *block = g_malloc0(sizeof *block + n * (sizeof(CbSlot) + sizeof(CbBlock *)));
  CbBlock **sockets = (CbBlock **)(block->slots + n);
  block->genus = genus;
  for (guint i = 0; i < n; i++)
    if (genus->connectors[i].kind == CB_CONNECTOR_SOCKET)
      block->slots[i].blocks = &sockets[i];
  return block;
}

/* A slot's capacity is its count rounded up to a power of two, so it need not be stored. */
static gsize capacity(guint count) {
  return count <= 1 ? count : (gsize)1 << g_bit_storage(count - 1);
}

void cb_slot_reserve(CbSlot *slot, guint count) {
  if (count > capacity(slot->count))
    slot->blocks = g_renew(CbBlock *, slot->blocks, capacity(count));
}

CbBlock *cb_block_new(const CbGenus *genus) {
  CbBlock *block = cb_block_allocate(genus);
  block->id = cb_block_next_id();
  block->type = cb_type_basic(CB_TYPE_ERROR);
  for (guint i = 0; i < genus->n_connectors; i++) {
    const CbConnector *connector = &genus->connectors[i];
    CbSlot *slot = &block->slots[i];
    if (connector->kind == CB_CONNECTOR_FIELD) {
      slot->text = connector->initial;
    } else if (connector->kind == CB_CONNECTOR_SOCKET) {
      slot->count = 1;
      slot->blocks[0] = cb_block_new_hole();
      slot->blocks[0]->parent = block;
    }
    while (connector->kind == CB_CONNECTOR_LIST && slot->count < connector->min)
      cb_block_insert(block, i, slot->count, cb_block_new_hole());
  }
  return block;
}

CbBlock *cb_block_new_named(const char *genus) { return cb_block_new(cb_language_get(genus)); }

static const CbBlock *shared_hole(void) {
  static CbBlock *hole;
  if (g_once_init_enter(&hole))
    g_once_init_leave(&hole, cb_block_new_named("hole"));
  return hole;
}

CbBlock *cb_block_new_hole(void) { return cb_block_new(shared_hole()->genus); }

void cb_block_free(CbBlock *block) {
  if (block == NULL)
    return;
  for (guint i = 0; i < block->genus->n_connectors; i++) {
    CB_FOR_EACH (child, &block->slots[i])
      cb_block_free(child);
    if (block->genus->connectors[i].kind >= CB_CONNECTOR_LIST)
      g_free(block->slots[i].blocks);
  }
  g_free(block);
}

const CbSlot *cb_block_slot(const CbBlock *block, CbRole role) {
  static const CbSlot absent;
  gint8 slot = block->genus->role_slots[role];
  return slot >= 0 ? &block->slots[slot] : &absent;
}

const char *cb_block_text(const CbBlock *block, CbRole role) {
  gint8 slot = block->genus->role_slots[role];
  gboolean is_field = slot >= 0 && block->genus->connectors[slot].kind == CB_CONNECTOR_FIELD;
  return is_field ? block->slots[slot].text : "";
}

CbBlock *cb_block_child(const CbBlock *block, CbRole role) {
  const CbSlot *slot = cb_block_slot(block, role);
  return slot->count > 0 ? slot->blocks[0] : (CbBlock *)shared_hole();
}

CbBlock *cb_block_optional(const CbBlock *block, CbRole role) {
  CbBlock *child = cb_block_child(block, role);
  return cb_block_is_hole(child) ? NULL : child;
}

guint cb_block_role(const CbBlock *block, CbRole role) {
  g_assert(block->genus->role_slots[role] >= 0);
  return (guint)block->genus->role_slots[role];
}

void cb_block_set_field(CbBlock *block, guint slot, const char *text) {
  g_assert(block->genus->connectors[slot].kind == CB_CONNECTOR_FIELD);
  block->slots[slot].text = g_intern_string(text);
}

void cb_block_insert_all(CbBlock *parent, guint slot, guint index, CbBlock *const *children,
                         guint count) {
  CbSlot *into = &parent->slots[slot];
  g_assert(parent->genus->connectors[slot].kind >= CB_CONNECTOR_LIST && index <= into->count);
  if (count == 0)
    return;
  cb_slot_reserve(into, into->count + count);
  memmove(into->blocks + index + count, into->blocks + index,
          (into->count - index) * sizeof(CbBlock *));
  for (guint i = 0; i < count; i++) {
    into->blocks[index + i] = children[i];
    children[i]->parent = parent;
  }
  into->count += count;
}

void cb_block_insert(CbBlock *parent, guint slot, guint index, CbBlock *child) {
  cb_block_insert_all(parent, slot, index, &child, 1);
}

CbBlock *cb_block_remove(CbBlock *parent, guint slot, guint index) {
  CbSlot *from = &parent->slots[slot];
  g_assert(parent->genus->connectors[slot].kind >= CB_CONNECTOR_LIST && index < from->count);
  CbBlock *child = from->blocks[index];
  from->count--;
  memmove(from->blocks + index, from->blocks + index + 1,
          (from->count - index) * sizeof(CbBlock *));
  child->parent = NULL;
  return child;
}

CbBlock *cb_block_exchange(CbBlock *parent, guint slot, guint index, CbBlock *child) {
  g_assert(index < parent->slots[slot].count);
  CbBlock *old = parent->slots[slot].blocks[index];
  parent->slots[slot].blocks[index] = child;
  old->parent = NULL;
  child->parent = parent;
  return old;
}

void cb_block_set_text(CbBlock *block, CbRole role, const char *text) {
  cb_block_set_field(block, cb_block_role(block, role), text);
}

void cb_block_set_child(CbBlock *block, CbRole role, CbBlock *child) {
  cb_block_free(cb_block_exchange(block, cb_block_role(block, role), 0, child));
}

void cb_block_append(CbBlock *block, CbRole role, CbBlock *child) {
  guint slot = cb_block_role(block, role);
  cb_block_insert(block, slot, block->slots[slot].count, child);
}

void cb_block_clear(CbBlock *block, guint slot) {
  while (block->slots[slot].count > 0)
    cb_block_free(cb_block_remove(block, slot, block->slots[slot].count - 1));
}

void cb_block_splice(CbBlock *parent, guint slot, guint index, CbBlock *source, guint source_slot) {
  CbSlot *from = &source->slots[source_slot];
  g_assert(source->genus->connectors[source_slot].kind >= CB_CONNECTOR_LIST);
  cb_block_insert_all(parent, slot, index, from->blocks, from->count);
  from->count = 0;
}

CbPosition cb_block_position(const CbBlock *block) {
  CbBlock *parent = block->parent;
  for (guint slot = 0; slot < parent->genus->n_connectors; slot++)
    for (guint index = 0; index < parent->slots[slot].count; index++)
      if (parent->slots[slot].blocks[index] == block)
        return (CbPosition){parent, slot, index};
  g_assert_not_reached();
}

/* The longest slot is never searched, so this is quick for each block of a long stack. */
const CbConnector *cb_block_connector(const CbBlock *block) {
  const CbBlock *parent = block->parent;
  guint longest = 0;
  for (guint slot = 1; slot < parent->genus->n_connectors; slot++)
    if (parent->slots[slot].count > parent->slots[longest].count)
      longest = slot;
  for (guint slot = 0; slot < parent->genus->n_connectors; slot++)
    for (guint index = 0; slot != longest && index < parent->slots[slot].count; index++)
      if (parent->slots[slot].blocks[index] == block)
        return &parent->genus->connectors[slot];
  return &parent->genus->connectors[longest];
}

CbBlock *cb_block_replace(CbBlock *block, CbBlock *replacement) {
  CbPosition at = cb_block_position(block);
  return cb_block_exchange(at.parent, at.slot, at.index, replacement);
}
