/* Replacing a block by another that takes over its contents. */
#include "blocks/edit/cb-edit.h"
#include "blocks/edit/cb-position.h"
#include "blocks/edit/cb-uses.h"
#include "blocks/tree/cb-walk.h"

GPtrArray *cb_block_list_relatives(const CbBlock *block) {
  const GPtrArray *genera = cb_language_genera();
  const CbGenus *own = block->genus;
  GPtrArray *relatives = g_ptr_array_new();
  for (guint i = 0; own->family != NULL && i < genera->len; i++) {
    const CbGenus *genus = genera->pdata[i];
    if (genus != own && g_strcmp0(genus->family, own->family) == 0 &&
        cb_genus_fits(genus, cb_block_connector(block)))
      g_ptr_array_add(relatives, genera->pdata[i]);
  }
  return relatives;
}

/* The slot of `heir` that can take all that `slot` of `block` holds, or -1. */
static int find_heir_slot(const CbBlock *block, guint slot, CbBlock *heir) {
  const CbConnector *old = &block->genus->connectors[slot];
  int found = cb_genus_find_slot(heir->genus, old->name);
  if (found < 0 || heir->genus->connectors[found].kind != old->kind)
    return -1;
  const CbConnector *new = &heir->genus->connectors[found];
  if (old->kind == CB_CONNECTOR_FIELD && new->field == CB_FIELD_CHOICE)
    return cb_connector_find_choice(new, block->slots[slot].text) != NULL ? found : -1;
  if (old->kind == CB_CONNECTOR_LIST &&
      (block->slots[slot].count < new->min || block->slots[slot].count > new->max))
    return -1;
  CB_FOR_EACH (child, &block->slots[slot])
    if (!cb_position_fits((CbPosition){heir, found, 0}, child))
      return -1;
  return found;
}

static void copy_slot(const CbBlock *block, guint slot, CbBlock *heir, guint heir_slot) {
  const CbSlot *old = &block->slots[slot];
  CbConnectorKind kind = block->genus->connectors[slot].kind;
  if (kind == CB_CONNECTOR_FIELD) {
    cb_block_set_field(heir, heir_slot, old->text);
  } else if (kind == CB_CONNECTOR_SOCKET) {
    cb_block_free(cb_block_exchange(heir, heir_slot, 0, cb_block_copy(old->blocks[0])));
  } else {
    if (kind == CB_CONNECTOR_LIST)
      cb_block_clear(heir, heir_slot);
    for (guint i = 0; i < old->count; i++)
      cb_block_insert(heir, heir_slot, i, cb_block_copy(old->blocks[i]));
  }
}

static void set_loose(CbDocument *document, const CbBlock *block, guint slot) {
  const CbBlock *top = cb_block_top(block);
  gboolean is_stack = block->genus->connectors[slot].kind == CB_CONNECTOR_STACK;
  CbBlock *loose = NULL;
  CB_FOR_EACH (child, &block->slots[slot]) {
    if (loose != NULL && is_stack)
      cb_document_insert(document, cb_position_end(loose), cb_block_clone(child));
    else if (is_stack || cb_block_height(child) > 1)
      loose = cb_edit_add(document, cb_block_clone(child), top->x, top->y);
  }
}

static void succeed(CbDocument *document, CbBlock *block, CbBlock *heir, gboolean stacks_only) {
  for (guint slot = 0; slot < block->genus->n_connectors; slot++) {
    if (stacks_only && block->genus->connectors[slot].kind != CB_CONNECTOR_STACK)
      continue;
    int heir_slot = find_heir_slot(block, slot, heir);
    if (heir_slot >= 0)
      copy_slot(block, slot, heir, heir_slot);
    else
      set_loose(document, block, slot);
  }
  heir->id = block->id;
  heir->flags = block->flags & (CB_BLOCK_DISABLED | CB_BLOCK_COLLAPSED);
  heir->note = block->note;
  heir->tag = block->tag;
  heir->x = block->x;
  heir->y = block->y;
  cb_document_replace(document, block, heir);
}

void cb_edit_swap(CbDocument *document, CbBlock *block, const CbGenus *relative) {
  succeed(document, block, cb_block_new(relative), FALSE);
}

static gboolean has_parameter(const CbSlot *parameters, const char *name) {
  CB_FOR_EACH (parameter, parameters)
    if (cb_block_name(parameter) == name)
      return TRUE;
  return FALSE;
}

/* A name that gave way to a new one in the same place was renamed. */
static void rename_parameters(CbDocument *document, const CbSlot *old, const CbSlot *new) {
  for (guint i = 0; old->count == new->count &&i < old->count; i++) {
    const char *name = cb_block_name(new->blocks[i]);
    if (!has_parameter(old, name) && !has_parameter(new, cb_block_name(old->blocks[i])))
      cb_edit_rename(document, old->blocks[i], name);
  }
}

void cb_edit_rewrite(CbDocument *document, CbBlock *block, CbBlock *replacement) {
  if (cb_declaration_name(block) != NULL && cb_declaration_name(replacement) != NULL)
    cb_edit_rename(document, block, cb_declaration_name(replacement));
  rename_parameters(document, cb_block_slot(block, CB_ROLE_PARAMETERS),
                    cb_block_slot(replacement, CB_ROLE_PARAMETERS));
  succeed(document, block, replacement, TRUE);
}
