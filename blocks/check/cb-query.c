/* Where values lead, and which names stand where. */
#include "blocks/check/cb-query.h"

#include "blocks/tree/cb-walk.h"

/* The operand that an lvalue or pointer is made from, or NULL. */
static const CbBlock *base_of(const CbBlock *value) {
  const CbBlock *left = cb_block_child(value, CB_ROLE_LEFT);
  switch (cb_block_op(value)) {
  case CB_OP_INDEX:
  case CB_OP_MEMBER:
  case CB_OP_ADDRESS:
  case CB_OP_DEREFERENCE:
  case CB_OP_CAST:
    return cb_block_child(value, CB_ROLE_VALUE);
  case CB_OP_BINARY:
    if (value->type->kind != CB_TYPE_POINTER)
      return NULL;
    return cb_type_is_indexable(left->type) ? left : cb_block_child(value, CB_ROLE_RIGHT);
  default:
    return NULL;
  }
}

CbBlock *cb_block_root(const CbBlock *value) {
  while (value != NULL && !cb_block_is(value, CB_OP_NAME))
    value = base_of(value);
  return value != NULL ? value->declaration : NULL;
}

static CbSpace declared_space(const CbBlock *declaration) {
  if (cb_block_is(declaration, CB_OP_PARAMETER) && declaration->type->kind == CB_TYPE_ARRAY)
    return CB_SPACE_UNKNOWN;
  gboolean has_space =
      cb_block_is(declaration, CB_OP_DECLARE) || cb_block_is(declaration, CB_OP_ARRAY);
  CbSpace space = has_space ? cb_block_space(declaration) : CB_SPACE_LOCAL;
  if (space > CB_SPACE_STATIC)
    return space;
  const CbBlock *top = cb_block_top(declaration);
  return cb_block_is(top, CB_OP_GLOBALS) || cb_block_side(top) == CB_SIDE_HOST ? CB_SPACE_HOST
                                                                               : CB_SPACE_LOCAL;
}

CbSpace cb_block_storage(const CbBlock *place) {
  const CbBlock *base = cb_block_child(place, CB_ROLE_VALUE);
  switch (cb_block_op(place)) {
  case CB_OP_NAME:
    return place->declaration != NULL ? declared_space(place->declaration) : CB_SPACE_UNKNOWN;
  case CB_OP_MEMBER:
    return base->type->kind == CB_TYPE_POINTER ? cb_block_memory(base) : cb_block_storage(base);
  case CB_OP_DEREFERENCE:
    return cb_block_memory(base);
  case CB_OP_INDEX:
    /* Past the levels of one array, an index follows a stored pointer. */
    return cb_type_is_indexable(base->type) && cb_block_slot(place, CB_ROLE_INDICES)->count <=
                                                   cb_type_rank(base->type->target) + 1
               ? cb_block_memory(base)
               : CB_SPACE_UNKNOWN;
  default:
    return CB_SPACE_UNKNOWN;
  }
}

CbSpace cb_block_memory(const CbBlock *value) {
  if (value->type->kind == CB_TYPE_ARRAY)
    return cb_block_is(value, CB_OP_STRING) ? CB_SPACE_HOST : cb_block_storage(value);
  if (cb_block_is(value, CB_OP_ADDRESS))
    return cb_block_storage(base_of(value));
  gboolean is_derived = cb_block_is(value, CB_OP_CAST) || cb_block_is(value, CB_OP_BINARY);
  return is_derived && value->type->kind == CB_TYPE_POINTER ? cb_block_memory(base_of(value))
                                                            : CB_SPACE_UNKNOWN;
}

CbBlock *cb_block_extent(const CbBlock *value, guint axis) {
  for (; cb_block_is(value, CB_OP_INDEX); value = base_of(value))
    axis += cb_block_slot(value, CB_ROLE_INDICES)->count;
  const CbBlock *declaration = cb_block_is(value, CB_OP_NAME) ? value->declaration : value;
  if (declaration == NULL || cb_block_is(declaration, CB_OP_COMPOSITE))
    return NULL;
  const CbSlot *extents = cb_block_slot(declaration, CB_ROLE_EXTENTS);
  return axis < extents->count ? extents->blocks[axis] : NULL;
}

gboolean cb_block_has_effects(const CbBlock *value) {
  CB_WALK (walk, value) {
    const CbBlock *block = walk.block;
    gboolean is_pure_call = block->builtin != NULL && block->builtin->group == CB_GROUP_MATH;
    if (block->genus->kind == CB_GENUS_ACTION && !is_pure_call)
      return TRUE;
  }
  return FALSE;
}

static gboolean declares_name(const CbBlock *block) {
  gint8 slot = block->genus->role_slots[CB_ROLE_NAME];
  return slot >= 0 && block->genus->connectors[slot].field == CB_FIELD_NEW_NAME &&
         !cb_block_is(block, CB_OP_LABEL) && !cb_block_is(block, CB_OP_STRUCT);
}

typedef struct {
  GPtrArray *declarations;
  GHashTable *names;
} Sighting;

static void see(Sighting *sighting, CbBlock *declaration) {
  if (g_hash_table_add(sighting->names, (gpointer)cb_block_name(declaration)))
    g_ptr_array_add(sighting->declarations, declaration);
}

/* What the first `count` blocks of a slot declare for those after them. */
static void see_before(Sighting *sighting, const CbSlot *slot, guint count) {
  for (guint i = count; i-- > 0;) {
    CbBlock *block = slot->blocks[i];
    if ((block->flags & CB_BLOCK_DISABLED) || block->genus->is_scope)
      continue;
    for (guint inner = 0; inner < block->genus->n_connectors; inner++)
      if (block->genus->connectors[inner].open || cb_block_is(block, CB_OP_GLOBALS) ||
          cb_block_is(block, CB_OP_ENUM))
        see_before(sighting, &block->slots[inner], block->slots[inner].count);
    if (declares_name(block))
      see(sighting, block);
  }
}

GPtrArray *cb_position_visible(CbPosition position) {
  g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
  Sighting sighting = {g_ptr_array_new(), names};
  for (CbPosition at = position;; at = cb_block_position(at.parent)) {
    const CbGenus *genus = at.parent->genus;
    const CbSlot *slot = &at.parent->slots[at.slot];
    if (genus->connectors[at.slot].category != NULL)
      see_before(&sighting, slot,
                 genus->op == CB_OP_PROGRAM || genus->connectors[at.slot].kind == CB_CONNECTOR_LIST
                     ? slot->count
                     : MIN(at.index, slot->count));
    if (genus->is_scope && declares_name(at.parent) &&
        genus->connectors[at.slot].kind == CB_CONNECTOR_STACK)
      see(&sighting, at.parent);
    for (guint earlier = 0; earlier < at.slot; earlier++)
      if (genus->connectors[earlier].kind == CB_CONNECTOR_LIST &&
          genus->connectors[earlier].category != NULL)
        see_before(&sighting, &at.parent->slots[earlier], at.parent->slots[earlier].count);
    if (at.parent->parent == NULL)
      return sighting.declarations;
  }
}

GPtrArray *cb_block_uses(const CbBlock *declaration) {
  const CbBlock *root = cb_block_top(declaration);
  if (root->parent != NULL && (root == declaration || cb_block_is(root, CB_OP_GLOBALS)))
    root = root->parent;
  GPtrArray *uses = g_ptr_array_new();
  CB_WALK (walk, root)
    if (walk.block->declaration == declaration)
      g_ptr_array_add(uses, walk.block);
  return uses;
}
