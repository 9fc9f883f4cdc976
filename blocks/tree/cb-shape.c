/* The gate for trees that come from outside: files, the clipboard and formulas. */
#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/tree/cb-shape.h"
#include "blocks/tree/cb-walk.h"

gboolean cb_shape_check_place(const CbBlock *block, const CbBlock *parent, const CbConnector *place,
                              GError **error) {
  if (cb_genus_belongs(block->genus, place))
    return TRUE;
  g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
              _("a “%s” block cannot stand in the %s of a “%s” block"), block->genus->name,
              place->name, parent->genus->name);
  return FALSE;
}

static gboolean check_slot(const CbBlock *block, guint index, const CbBlock **culprit,
                           GError **error) {
  const CbConnector *connector = &block->genus->connectors[index];
  const CbSlot *slot = &block->slots[index];
  if (connector->kind == CB_CONNECTOR_FIELD && connector->field == CB_FIELD_CHOICE &&
      cb_connector_find_choice(connector, slot->text) == NULL) {
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
                _("“%s” is no choice for the %s of a “%s” block"), slot->text, connector->name,
                block->genus->name);
    return FALSE;
  }
  if (connector->kind == CB_CONNECTOR_LIST &&
      (slot->count < connector->min || slot->count > connector->max)) {
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID, _("a “%s” block cannot have %u %s"),
                block->genus->name, slot->count, connector->name);
    return FALSE;
  }
  CB_FOR_EACH (child, slot) {
    if (!cb_shape_check_place(child, block, connector, error)) {
      *culprit = child;
      return FALSE;
    }
  }
  return TRUE;
}

gboolean cb_shape_check_slots(const CbBlock *block, const CbBlock **culprit, GError **error) {
  for (guint slot = 0; slot < block->genus->n_connectors; slot++)
    if (!check_slot(block, slot, culprit, error))
      return FALSE;
  return TRUE;
}

gboolean cb_block_check_shape(const CbBlock *root, const CbBlock **culprit, GError **error) {
  guint count = 0;
  CB_WALK (walk, root) {
    *culprit = walk.block;
    if (walk.depth > CB_MAX_DEPTH) {
      g_set_error(error, CB_ERROR, CB_ERROR_LIMIT, _("blocks are nested more than %d deep"),
                  CB_MAX_DEPTH);
      return FALSE;
    }
    if (!cb_block_is_hole(walk.block) && count++ > CB_MAX_BLOCKS) {
      g_set_error(error, CB_ERROR, CB_ERROR_LIMIT, _("there are more than %d blocks"),
                  CB_MAX_BLOCKS);
      return FALSE;
    }
    if (!cb_shape_check_slots(walk.block, culprit, error))
      return FALSE;
  }
  return TRUE;
}
