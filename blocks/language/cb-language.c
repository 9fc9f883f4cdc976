/* Keeps the genera, drawers and library functions of every spec file that has been loaded. */
#include "blocks/language/cb-language.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "blocks/formula/cb-expand.h"
#include "blocks/formula/cb-formula.h"
#include "blocks/language/cb-spec.h"
#include "data/cb-spec-resources.h"

typedef struct {
  const char *name, *formula;
} Function;

typedef struct {
  GPtrArray *genera, *drawers;
  GHashTable *by_name;
  GArray *functions;
  GPtrArray *withdrawn; /* from files that were refused; like all genera, they stay allocated */
} Language;

static const char *const builtin_files[] = {
    "core.xml", "threads.xml", "helpers.xml", "palette.xml", "data.xml", "parallel.xml", "lab.xml"};

static GBytes *read_resource(const char *name) {
  g_autofree char *path = g_strconcat("/cublocks/blocks/", name, NULL);
  /* Not through cb_spec_get_resource(), which is NULL while another thread registers resources. */
  return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static CbDrawer *find_drawer(const Language *language, const char *name) {
  for (guint i = 0; i < language->drawers->len; i++)
    if (g_str_equal(((CbDrawer *)language->drawers->pdata[i])->name, name))
      return language->drawers->pdata[i];
  return NULL;
}

static void add_drawer(Language *language, const xmlNode *element) {
  const char *name = cb_xml_attribute(element, "name", "");
  if (find_drawer(language, name) != NULL)
    return;
  CbDrawer *drawer = g_new(CbDrawer, 1);
  const char *color = cb_xml_attribute(element, "color", "#566578");
  *drawer = (CbDrawer){.name = name,
                       .label = cb_xml_attribute(element, "label", name),
                       .color = (guint32)g_ascii_strtoull(color + 1, NULL, 16),
                       .entries = g_array_new(FALSE, FALSE, sizeof(CbDrawerEntry))};
  g_ptr_array_add(language->drawers, drawer);
}

static gboolean add_genus(Language *language, const xmlNode *element, GError **error) {
  const char *name = cb_xml_attribute(element, "name", "");
  const char *drawer_name = cb_xml_attribute(element, "drawer", "");
  const CbDrawer *drawer = find_drawer(language, drawer_name);
  if (drawer == NULL)
    return cb_xml_fail(element, error, _("there is no drawer called “%s”"), drawer_name);
  if (g_hash_table_contains(language->by_name, name))
    return cb_xml_fail(element, error, _("there is already a block called “%s”"), name);
  CbGenus *genus = cb_spec_read_genus(element, drawer);
  g_ptr_array_add(language->genera, genus);
  g_hash_table_insert(language->by_name, (gpointer)name, genus);
  return TRUE;
}

static gboolean add_definitions(Language *language, const xmlNode *root, GError **error) {
  CB_XML_FOR_EACH (element, root)
    if (cb_xml_is(element, "BlockDrawer"))
      add_drawer(language, element);
  CB_XML_FOR_EACH (element, root) {
    if (cb_xml_is(element, "BlockGenus") && !add_genus(language, element, error))
      return FALSE;
    if (cb_xml_is(element, "Function")) {
      Function function = {cb_xml_attribute(element, "name", ""), cb_xml_text(element)};
      g_array_append_val(language->functions, function);
    }
  }
  return TRUE;
}

static void add_entries(Language *language, const xmlNode *root) {
  CB_XML_FOR_EACH (element, root) {
    if (!cb_xml_is(element, "BlockDrawer"))
      continue;
    CbDrawer *drawer = find_drawer(language, cb_xml_attribute(element, "name", ""));
    CB_XML_FOR_EACH (child, element) {
      CbDrawerEntry entry = {cb_xml_text(child), cb_xml_flag(child, "more")};
      g_array_append_val(drawer->entries, entry);
    }
  }
}

/* The tests validate these files, which spares every start the cost. */
static void load_builtin(Language *language) {
  cb_spec_register_resource();
  for (gsize i = 0; i < G_N_ELEMENTS(builtin_files); i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = read_resource(builtin_files[i]);
    g_autoptr(xmlDoc) document = cb_xml_parse(builtin_files[i], bytes, &error);
    if (document == NULL || !add_definitions(language, xmlDocGetRootElement(document), &error))
      g_error("%s", error->message);
    add_entries(language, xmlDocGetRootElement(document));
  }
}

static Language *get_language(void) {
  static Language language;
  static gsize loaded;
  if (g_once_init_enter(&loaded)) {
    language = (Language){.genera = g_ptr_array_new(),
                          .drawers = g_ptr_array_new(),
                          .by_name = g_hash_table_new(g_str_hash, g_str_equal),
                          .functions = g_array_new(FALSE, FALSE, sizeof(Function)),
                          .withdrawn = g_ptr_array_new()};
    load_builtin(&language);
    g_once_init_leave(&loaded, TRUE);
  }
  return &language;
}

const CbGenus *cb_language_find(const char *name) {
  return g_hash_table_lookup(get_language()->by_name, name);
}

const CbGenus *cb_language_get(const char *name) {
  const CbGenus *genus = cb_language_find(name);
  if (genus == NULL)
    g_error("the spec has no genus called %s", name);
  return genus;
}

const GPtrArray *cb_language_genera(void) { return get_language()->genera; }

const GPtrArray *cb_language_drawers(void) { return get_language()->drawers; }

/* The type that `name` has where `pattern` has $T, or NULL. */
static const char *match_generic(const char *pattern, const char *name) {
  gsize stem = strcspn(pattern, "$");
  if (pattern[stem] == '\0' || strncmp(pattern, name, stem) != 0)
    return NULL;
  g_autofree char *spelling = g_strdelimit(g_strdup(name + stem), "_", ' ');
  const CbType *type = cb_type_find(spelling);
  return type != NULL ? type->name : NULL;
}

const char *cb_language_find_function(const char *name, const char **type) {
  const GArray *functions = get_language()->functions;
  for (guint i = 0; i < functions->len; i++) {
    const Function *function = &g_array_index(functions, Function, i);
    *type = match_generic(function->name, name);
    if (*type != NULL || g_str_equal(function->name, name))
      return function->formula;
  }
  return NULL;
}

static gboolean check_formulas(const xmlNode *element, GError **error) {
  if (cb_xml_is(element, "BlockGenus"))
    return cb_expand_check_genus(cb_language_get(cb_xml_attribute(element, "name", "")), error);
  if (cb_xml_is(element, "Function"))
    return cb_expand_check_function(cb_xml_attribute(element, "name", ""), cb_xml_text(element),
                                    error);
  CB_XML_FOR_EACH (entry, element) {
    g_autoptr(CbBlock) block = cb_formula_parse_entry(cb_xml_text(entry), error);
    if (block == NULL)
      return FALSE;
  }
  return TRUE;
}

static gboolean check_definitions(const xmlNode *root, GError **error) {
  CB_XML_FOR_EACH (element, root)
    if (cb_xml_is(element, "BlockGenus") &&
        !cb_spec_check_genus(element, cb_language_get(cb_xml_attribute(element, "name", "")),
                             error))
      return FALSE;
  CB_XML_FOR_EACH (element, root) {
    g_autoptr(GError) cause = NULL;
    if (!check_formulas(element, &cause))
      return cb_xml_fail(element, error, "%s", cause->message);
  }
  return TRUE;
}

static void withdraw(Language *language, GPtrArray *from, guint keep) {
  while (from->len > keep)
    g_ptr_array_add(language->withdrawn, g_ptr_array_steal_index(from, from->len - 1));
}

gboolean cb_language_add_text(const char *name, GBytes *xml, GError **error) {
  Language *language = get_language();
  g_autoptr(GBytes) schema = read_resource("language.rng");
  g_autoptr(xmlDoc) document = cb_xml_parse(name, xml, error);
  if (document == NULL || !cb_xml_validate(document, schema, error))
    return FALSE;
  const xmlNode *root = xmlDocGetRootElement(document);
  guint genera = language->genera->len, drawers = language->drawers->len;
  guint functions = language->functions->len;
  if (add_definitions(language, root, error) && check_definitions(root, error)) {
    add_entries(language, root);
    return TRUE;
  }
  for (guint i = genera; i < language->genera->len; i++)
    g_hash_table_remove(language->by_name, ((CbGenus *)language->genera->pdata[i])->name);
  withdraw(language, language->genera, genera);
  withdraw(language, language->drawers, drawers);
  g_array_set_size(language->functions, functions);
  return FALSE;
}
