/* Reads one BlockGenus element. */
#include "blocks/language/cb-spec.h"

#include <glib/gi18n.h>
#include <string.h>

#define NAME_OF(id, name) name,
static const char *const op_names[] = {CB_CORE_OPS(NAME_OF) CB_LOWERED_OPS(NAME_OF) NULL};
static const char *const role_names[] = {CB_ROLES(NAME_OF) NULL};

/* Each is in the order of its enum. */
static const char *const kind_names[] = {"hat", "command", "value", "action", NULL};
static const char *const connector_names[] = {"Field", "Socket", "List", "Stack", NULL};
static const char *const field_names[] = {"text",     "number", "choice", "type",
                                          "new-name", "name",   NULL};
static const char *const sort_names[] = {"any",   "number", "integer",    "condition", "text",
                                         "place", "array",  "host-array", NULL};
static const char *const style_names[] = {"commas", "brackets", "times", "spaces", NULL};
static const char *const side_names[] = {"neither", "host", "device", "both", NULL};

static int position_of(const char *const *names, const char *name) {
  for (int i = 0; names[i] != NULL; i++)
    if (strcmp(names[i], name) == 0)
      return i;
  return -1;
}

static int read_enum(const xmlNode *element, const char *attribute, const char *const *names,
                     int fallback) {
  int position = position_of(names, cb_xml_attribute(element, attribute, ""));
  return position >= 0 ? position : fallback;
}

static guint read_count(const xmlNode *element, const char *attribute, guint fallback) {
  const char *text = cb_xml_attribute(element, attribute, NULL);
  return text != NULL ? (guint)g_ascii_strtoull(text, NULL, 10) : fallback;
}

static void read_choices(const xmlNode *element, CbConnector *connector) {
  GArray *choices = g_array_new(FALSE, FALSE, sizeof(CbChoice));
  g_auto(GStrv) values = g_strsplit(cb_xml_attribute(element, "values", ""), " ", -1);
  for (char **value = values; *value != NULL; value++) {
    CbChoice choice = {g_intern_string(*value), g_intern_string(*value)};
    g_array_append_val(choices, choice);
  }
  CB_XML_FOR_EACH (child, element) {
    CbChoice choice = {cb_xml_attribute(child, "value", ""), cb_xml_attribute(child, "label", "")};
    g_array_append_val(choices, choice);
  }
  connector->n_choices = choices->len;
  connector->choices = (CbChoice *)g_array_free(choices, FALSE);
}

static CbConnector read_connector(const xmlNode *element, CbConnectorKind kind) {
  CbConnector connector = {
      .name = cb_xml_attribute(element, "name", ""),
      .kind = kind,
      .field = read_enum(element, "kind", field_names, CB_FIELD_TEXT),
      .sort = read_enum(element, "sort", sort_names, CB_SORT_ANY),
      .style = read_enum(element, "style", style_names, CB_LIST_COMMAS),
      .category =
          cb_xml_attribute(element, "category", kind == CB_CONNECTOR_STACK ? "statement" : NULL),
      .initial = cb_xml_attribute(element, "default", NULL),
      .min = read_count(element, "min", 0),
      .max = read_count(element, "max", G_MAXUINT),
      .optional = cb_xml_flag(element, "optional"),
      .written = cb_xml_flag(element, "written"),
      .open = cb_xml_flag(element, "open"),
  };
  connector.description = cb_xml_attribute(element, "description", connector.name);
  if (kind == CB_CONNECTOR_FIELD) {
    read_choices(element, &connector);
    const char *first = connector.n_choices > 0 ? connector.choices[0].value : "";
    connector.initial = g_intern_string(cb_xml_attribute(element, "initial", first));
  }
  return connector;
}

static CbExpansion read_expansion(const xmlNode *element) {
  gboolean is_pattern = cb_xml_is(element, "Pattern");
  return (CbExpansion){.formula = cb_xml_text(element),
                       .if_empty = cb_xml_attribute(element, "if-empty", NULL),
                       .if_integer = cb_xml_attribute(element, "if-integer", NULL),
                       .if_rank = read_count(element, "if-rank", 0),
                       .folds = is_pattern || cb_xml_flag(element, "folds"),
                       .fold_only = is_pattern};
}

static guint count_uses(const char *formula, const char *slot) {
  guint uses = 0;
  gsize length = strlen(slot);
  for (const char *at = strchr(formula, '$'); at != NULL; at = strchr(at + 1, '$'))
    if (strncmp(at + 1, slot, length) == 0 && !g_ascii_isalnum(at[1 + length]) &&
        at[1 + length] != '_')
      uses++;
  return uses;
}

static void read_children(const xmlNode *element, CbGenus *genus) {
  GArray *connectors = g_array_new(FALSE, FALSE, sizeof(CbConnector));
  GArray *expansions = g_array_new(FALSE, FALSE, sizeof(CbExpansion));
  CB_XML_FOR_EACH (child, element) {
    int kind = position_of(connector_names, (const char *)child->name);
    if (kind >= 0) {
      CbConnector connector = read_connector(child, kind);
      g_array_append_val(connectors, connector);
    } else if (cb_xml_is(child, "description")) {
      genus->help = cb_xml_text(child);
    } else {
      CbExpansion expansion = read_expansion(child);
      g_array_append_val(expansions, expansion);
      for (guint i = 0; i < connectors->len; i++) {
        CbConnector *connector = &g_array_index(connectors, CbConnector, i);
        connector->repeated |= count_uses(expansion.formula, connector->name) > 1;
      }
    }
  }
  genus->n_connectors = connectors->len;
  genus->connectors = (CbConnector *)g_array_free(connectors, FALSE);
  genus->n_expansions = expansions->len;
  genus->expansions = (CbExpansion *)g_array_free(expansions, FALSE);
}

CbGenus *cb_spec_read_genus(const xmlNode *element, const CbDrawer *drawer) {
  static const char *const usual_category[] = {"top", "statement", "", "statement"};
  CbGenus *genus = g_new(CbGenus, 1);
  CbGenusKind kind = read_enum(element, "kind", kind_names, CB_GENUS_COMMAND);
  const char *categories = cb_xml_attribute(element, "category", usual_category[kind]);
  *genus = (CbGenus){
      .name = cb_xml_attribute(element, "name", ""),
      .label = cb_xml_attribute(element, "label", ""),
      .opencl = cb_xml_attribute(element, "opencl", NULL),
      .family = cb_xml_attribute(element, "family", NULL),
      .categories = (const char *const *)g_strsplit(categories, " ", -1),
      .drawer = drawer,
      .op = read_enum(element, "op", op_names, CB_OP_COMPOSITE),
      .kind = kind,
      .side = read_enum(element, "side", side_names, CB_SIDE_BOTH),
      .sort = read_enum(element, "sort", sort_names, CB_SORT_ANY),
      .result = cb_xml_attribute(element, "result", NULL),
      .generic = cb_xml_attribute(element, "generic", NULL),
      .declares = cb_xml_attribute(element, "declares", NULL),
      .is_scope = cb_xml_flag(element, "scope"),
      .is_loop = cb_xml_flag(element, "loop"),
      .is_terminator = cb_xml_flag(element, "terminator"),
  };
  read_children(element, genus);
  for (CbRole role = 0; role < CB_N_ROLES; role++)
    genus->role_slots[role] = (gint8)cb_genus_find_slot(genus, role_names[role]);
  return genus;
}

static gboolean has_slot(const CbGenus *genus, const char *name, CbConnectorKind kind) {
  int slot = cb_genus_find_slot(genus, name);
  return slot >= 0 && genus->connectors[slot].kind == kind;
}

/* The first name that should be a socket of `genus` and is not. */
static const char *find_missing_socket(const CbGenus *genus) {
  if (genus->generic != NULL && !has_slot(genus, genus->generic, CB_CONNECTOR_SOCKET))
    return genus->generic;
  for (guint i = 0; i < genus->n_expansions; i++) {
    const char *names[] = {genus->expansions[i].if_empty, genus->expansions[i].if_integer};
    for (gsize j = 0; j < G_N_ELEMENTS(names); j++)
      if (names[j] != NULL && !has_slot(genus, names[j], CB_CONNECTOR_SOCKET))
        return names[j];
  }
  return NULL;
}

static gboolean check_label(const xmlNode *element, const CbGenus *genus, GError **error) {
  for (const char *at = strchr(genus->label, '{'); at != NULL; at = strchr(at + 1, '{')) {
    g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, "}"));
    if (cb_genus_find_slot(genus, name) < 0 || strchr(at, '}') == NULL)
      return cb_xml_fail(element, error, _("the label names {%s}, which is no slot"), name);
  }
  return TRUE;
}

/* All code reads a block's name and type as text, and its body as a stack. */
static gboolean check_slot(const xmlNode *element, const CbGenus *genus, guint slot,
                           GError **error) {
  const CbConnector *connector = &genus->connectors[slot];
  gboolean is_field = connector->kind == CB_CONNECTOR_FIELD;
  if (cb_genus_find_slot(genus, connector->name) != (int)slot)
    return cb_xml_fail(element, error, _("two slots are called “%s”"), connector->name);
  if (!is_field && (genus->role_slots[CB_ROLE_NAME] == (int)slot ||
                    genus->role_slots[CB_ROLE_TYPE] == (int)slot))
    return cb_xml_fail(element, error, _("a slot called “%s” must be a Field"), connector->name);
  if (is_field && connector->field == CB_FIELD_CHOICE &&
      cb_connector_find_choice(connector, connector->initial) == NULL)
    return cb_xml_fail(element, error, _("the field “%s” lacks its first choice"), connector->name);
  return TRUE;
}

gboolean cb_spec_check_genus(const xmlNode *element, const CbGenus *genus, GError **error) {
  if (cb_xml_attribute(element, "op", NULL) != NULL || genus->kind == CB_GENUS_HAT ||
      genus->n_expansions == 0 || genus->expansions[0].fold_only || genus->n_connectors > G_MAXINT8)
    return cb_xml_fail(
        element, error,
        _("an added block is a command or a value with an Expansion, and has no op"));
  for (guint slot = 0; slot < genus->n_connectors; slot++)
    if (!check_slot(element, genus, slot, error))
      return FALSE;
  const char *missing = find_missing_socket(genus);
  if (missing != NULL)
    return cb_xml_fail(element, error, _("there is no Socket called “%s”"), missing);
  if (genus->declares != NULL && !has_slot(genus, "name", CB_CONNECTOR_FIELD))
    return cb_xml_fail(element, error, _("a block that declares needs a Field called “name”"));
  return check_label(element, genus, error);
}
