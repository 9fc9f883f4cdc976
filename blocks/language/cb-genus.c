/* What fits where. */
#include "blocks/language/cb-genus.h"

#include <string.h>

int cb_genus_find_slot(const CbGenus *genus, const char *name) {
  for (guint i = 0; i < genus->n_connectors; i++)
    if (strcmp(genus->connectors[i].name, name) == 0)
      return (int)i;
  return -1;
}

gboolean cb_genus_has_category(const CbGenus *genus, const char *category) {
  return g_strv_contains(genus->categories, category);
}

gboolean cb_genus_has_stack(const CbGenus *genus) {
  for (guint i = 0; i < genus->n_connectors; i++)
    if (genus->connectors[i].kind == CB_CONNECTOR_STACK)
      return TRUE;
  return FALSE;
}

gboolean cb_genus_belongs(const CbGenus *genus, const CbConnector *connector) {
  if (connector->kind == CB_CONNECTOR_FIELD)
    return FALSE;
  if (genus->op == CB_OP_UNKNOWN)
    return TRUE;
  if (genus->op == CB_OP_HOLE)
    return connector->kind != CB_CONNECTOR_STACK;
  if (connector->category == NULL)
    return genus->kind == CB_GENUS_VALUE || genus->kind == CB_GENUS_ACTION;
  if (strcmp(connector->category, "any") == 0)
    return genus->kind != CB_GENUS_HAT;
  return cb_genus_has_category(genus, connector->category);
}

static gboolean is_numeric(CbSort sort) {
  return sort == CB_SORT_NUMBER || sort == CB_SORT_INTEGER || sort == CB_SORT_CONDITION;
}

gboolean cb_genus_fits(const CbGenus *genus, const CbConnector *connector) {
  if (!cb_genus_belongs(genus, connector))
    return FALSE;
  CbSort given = genus->sort, wanted = connector->sort;
  if (wanted == CB_SORT_ANY || given == CB_SORT_PLACE || genus->op == CB_OP_HOLE)
    return TRUE;
  if (wanted == CB_SORT_PLACE)
    return FALSE;
  if (wanted == CB_SORT_ARRAY)
    return !is_numeric(given);
  return given == CB_SORT_ANY || given == wanted || (is_numeric(given) && is_numeric(wanted));
}

const CbChoice *cb_connector_find_choice(const CbConnector *connector, const char *value) {
  for (guint i = 0; i < connector->n_choices; i++)
    if (strcmp(connector->choices[i].value, value) == 0)
      return &connector->choices[i];
  return NULL;
}
