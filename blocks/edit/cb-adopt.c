/* Turns a changed copy of the program into a change of the document, touching only what differs,
 * so that locks, breakpoints and cached layouts hold everywhere else. */
#include "blocks/edit/cb-document.h"
#include "blocks/edit/cb-position.h"
#include "blocks/tree/cb-walk.h"

/* Whether `new` is `old` with, at most, other fields and other statements in its stacks. */
static gboolean is_same_line(const CbBlock *old, const CbBlock *new) {
  if (old->genus != new->genus)
    return FALSE;
  for (guint slot = 0; slot < old->genus->n_connectors; slot++) {
    if (old->genus->connectors[slot].kind != CB_CONNECTOR_STACK &&
        old->slots[slot].count != new->slots[slot].count)
      return FALSE;
  }
  return TRUE;
}

/* A copy keeps its ids. One that went through a file has only its likeness. */
static gboolean corresponds(const CbBlock *old, const CbBlock *new) {
  return (old->id == new->id && old->genus == new->genus) || cb_block_equal(old, new) ||
         (old->genus->kind == CB_GENUS_HAT &&
          old->genus == new->genus &&cb_block_name(old) == cb_block_name(new));
}

static void adopt_block(CbDocument *self, CbBlock *old, const CbBlock *new);

/* What both stacks begin and end with stays; the middle is replaced. */
static void adopt_stack(CbDocument *self, CbBlock *parent, guint slot, const CbSlot *new) {
  const CbSlot *old = &parent->slots[slot];
  guint first = 0, old_end = old->count, new_end = new->count;
  for (; first < MIN(old_end, new_end) && corresponds(old->blocks[first], new->blocks[first]);
       first++)
    adopt_block(self, old->blocks[first], new->blocks[first]);
  for (; first < MIN(old_end, new_end) &&
         corresponds(old->blocks[old_end - 1], new->blocks[new_end - 1]);
       old_end--, new_end--)
    adopt_block(self, old->blocks[old_end - 1], new->blocks[new_end - 1]);
  cb_document_remove(self, (CbPosition){parent, slot, first}, old_end - first);
  for (guint i = first; i < new_end; i++)
    cb_document_insert(self, (CbPosition){parent, slot, i}, cb_block_copy(new->blocks[i]));
}

static void adopt_block(CbDocument *self, CbBlock *old, const CbBlock *new) {
  if (!is_same_line(old, new)) {
    cb_document_replace(self, old, cb_block_copy(new));
    return;
  }
  for (guint slot = 0; slot < old->genus->n_connectors; slot++) {
    CbConnectorKind kind = old->genus->connectors[slot].kind;
    if (kind == CB_CONNECTOR_FIELD)
      cb_document_set_field(self, old, slot, new->slots[slot].text);
    else if (kind == CB_CONNECTOR_STACK)
      adopt_stack(self, old, slot, &new->slots[slot]);
    else
      for (guint i = 0; i < old->slots[slot].count; i++)
        adopt_block(self, old->slots[slot].blocks[i], new->slots[slot].blocks[i]);
  }
  cb_document_set_note(self, old, new->note);
  cb_document_set_flag(self, old, CB_BLOCK_DISABLED, new->flags &CB_BLOCK_DISABLED);
}

gboolean cb_document_adopt(CbDocument *self, CbBlock *program, GError **error) {
  cb_document_begin(self);
  adopt_block(self, cb_document_get_program(self), program);
  cb_block_free(program);
  return cb_document_end(self, error);
}
