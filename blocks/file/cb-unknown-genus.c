/* Stand-in genera, which let a block from a newer version or a missing block file be shown and
 * saved again whole. */
#include "blocks/file/cb-program-format.h"
#include "blocks/file/cb-xml.h"

gboolean cb_is_block_attribute(const char *name) {
  static const char *const names[] = {"x",        "y",         "line",   "note", "tag",
                                      "disabled", "collapsed", "locked", NULL};
  return g_strv_contains(names, name);
}

static gboolean holds_statements(const xmlNode *slot) {
  CB_XML_FOR_EACH (element, slot) {
    const CbGenus *genus = cb_language_find((const char *)element->name);
    if (genus != NULL && (genus->kind == CB_GENUS_VALUE || genus->op == CB_OP_PARAMETER))
      return FALSE;
  }
  return TRUE;
}

static void add_connector(GArray *connectors, GString *label, const xmlChar *name,
                          CbConnectorKind kind) {
  CbConnector connector = {.name = g_intern_string((const char *)name),
                           .kind = kind,
                           .category = kind != CB_CONNECTOR_FIELD ? "any" : NULL,
                           .initial =
                               kind == CB_CONNECTOR_FIELD ? g_intern_static_string("") : NULL,
                           .max = G_MAXUINT};
  connector.description = connector.name;
  g_array_append_val(connectors, connector);
  g_string_append_printf(label, " %s {%s}", connector.name, connector.name);
}

static CbGenus *make_genus(const char *name, const char *label, CbGenusKind kind,
                           GArray *connectors) {
  CbGenus *genus = g_memdup2(cb_language_get("unknown"), sizeof *genus);
  genus->name = g_intern_string(name);
  genus->label = g_intern_string(label);
  genus->kind = kind;
  genus->n_connectors = connectors->len;
  genus->connectors = g_memdup2(connectors->data, connectors->len * sizeof(CbConnector));
  return genus;
}

const CbGenus *cb_unknown_genus(const xmlNode *element, gboolean in_stack) {
  g_autoptr(GArray) connectors = g_array_new(FALSE, FALSE, sizeof(CbConnector));
  g_autoptr(GString) label = g_string_new((const char *)element->name);
  g_autoptr(GString) kinds = g_string_new(in_stack ? "C" : "V");
  for (const xmlAttr *attribute = element->properties; attribute != NULL;
       attribute = attribute->next)
    if (!cb_is_block_attribute((const char *)attribute->name))
      add_connector(connectors, label, attribute->name, CB_CONNECTOR_FIELD);
  CB_XML_FOR_EACH (slot, element) {
    gboolean is_stack = in_stack && holds_statements(slot);
    add_connector(connectors, label, slot->name, is_stack ? CB_CONNECTOR_STACK : CB_CONNECTOR_LIST);
    g_string_append_c(kinds, is_stack ? 'S' : 'L');
  }

  static GMutex lock;
  static GHashTable *made;
  g_mutex_lock(&lock);
  if (made == NULL)
    made = g_hash_table_new(g_str_hash, g_str_equal);
  g_string_append_printf(kinds, " %s", label->str);
  CbGenus *genus = g_hash_table_lookup(made, kinds->str);
  if (genus == NULL) {
    genus = make_genus((const char *)element->name, label->str,
                       in_stack ? CB_GENUS_COMMAND : CB_GENUS_VALUE, connectors);
    g_hash_table_insert(made, g_strdup(kinds->str), genus);
  }
  g_mutex_unlock(&lock);
  return genus;
}
