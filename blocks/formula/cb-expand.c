/* Fills a composite block's slots into the formula that the spec gives for it. */
#include "blocks/formula/cb-expand-private.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/formula/cb-build.h"
#include "blocks/tree/cb-walk.h"

static CbBlock *socket_of(const CbBlock *block, const char *name) {
  return block->slots[cb_genus_find_slot(block->genus, name)].blocks[0];
}

/* What a socket holds, or holds many of. */
static const CbType *element_in(const CbBlock *block, const char *socket) {
  const CbType *type = socket_of(block, socket)->type;
  return cb_type_element(cb_type_is_indexable(type) ? type->target : type)->canonical;
}

static const CbExpansion *choose_expansion(const CbBlock *block) {
  const CbGenus *genus = block->genus;
  const CbExpansion *chosen = NULL;
  for (guint i = 0; i < genus->n_expansions && !genus->expansions[i].fold_only; i++) {
    chosen = &genus->expansions[i];
    guint rank = genus->generic != NULL ? cb_type_rank(socket_of(block, genus->generic)->type) : 0;
    if ((chosen->if_rank == 0 || chosen->if_rank == rank) &&
        (chosen->if_empty == NULL || cb_block_is_hole(socket_of(block, chosen->if_empty))) &&
        (chosen->if_integer == NULL || cb_type_is_integer(element_in(block, chosen->if_integer))))
      break;
  }
  return chosen;
}

static void add_argument(GArray *arguments, const char *name, CbArgument argument) {
  argument.name = name;
  g_array_append_val(arguments, argument);
}

static gboolean has_argument(const GArray *arguments, const char *name) {
  for (guint i = 0; i < arguments->len; i++)
    if (g_str_equal(g_array_index(arguments, CbArgument, i).name, name))
      return TRUE;
  return FALSE;
}

/* A `$word` that is no slot is a variable of the expansion's own. */
static void add_variables(GArray *arguments, const char *formula, CbNames *names) {
  for (const char *at = strchr(formula, '$'); at != NULL; at = strchr(at + 1, '$')) {
    char word[64];
    g_strlcpy(word, at + 1,
              MIN(sizeof word, strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") + 1));
    if (!has_argument(arguments, word)) {
      const char *name = g_intern_string(word);
      add_argument(arguments, name,
                   (CbArgument)CB_NAME(names != NULL ? cb_names_fresh(names, name) : name));
    }
  }
}

static CbArgument field_argument(const CbConnector *connector, const char *text) {
  if (connector->field == CB_FIELD_TEXT)
    return (CbArgument)CB_STRING(text);
  return connector->field == CB_FIELD_TYPE ? (CbArgument)CB_TYPE(text) : (CbArgument)CB_NAME(text);
}

static CbBlock *take_slot(CbBlock *block, guint slot) {
  const CbConnector *connector = &block->genus->connectors[slot];
  if (connector->kind != CB_CONNECTOR_SOCKET) {
    CbBlock *loose = cb_block_new_named("loose");
    cb_block_splice(loose, 0, 0, block, slot);
    return loose;
  }
  if (connector->initial != NULL && cb_block_is_hole(block->slots[slot].blocks[0]))
    return cb_build(CB_BUILD_AS_VALUE, block, connector->initial, NULL, 0, NULL);
  return cb_block_exchange(block, slot, 0, cb_block_new_hole());
}

static CbBlock *build(const CbGenus *genus, const CbBlock *origin, const char *formula,
                      GArray *arguments, GError **error) {
  return cb_build(genus->kind == CB_GENUS_COMMAND ? CB_BUILD_AS_STATEMENTS : CB_BUILD_AS_VALUE,
                  origin, formula, (CbArgument *)arguments->data, arguments->len, error);
}

CbBlock *cb_expand(CbBlock *block, CbNames *names) {
  g_autoptr(CbBlock) consumed = block;
  const CbGenus *genus = block->genus;
  const char *formula = choose_expansion(block)->formula;
  g_autoptr(GArray) arguments = g_array_sized_new(FALSE, FALSE, sizeof(CbArgument), 8);
  if (genus->generic != NULL) {
    const CbType *type = element_in(block, genus->generic);
    add_argument(arguments, "T",
                 (CbArgument)CB_TYPE(type->kind != CB_TYPE_ERROR ? type->name : "float"));
  }
  for (guint i = 0; i < genus->n_connectors; i++) {
    const CbConnector *connector = &genus->connectors[i];
    add_argument(arguments, connector->name,
                 connector->kind == CB_CONNECTOR_FIELD
                     ? field_argument(connector, block->slots[i].text)
                     : (CbArgument)CB_TAKE(take_slot(block, i)));
  }
  add_variables(arguments, formula, names);
  g_autoptr(GError) misfit = NULL;
  CbBlock *expansion = build(genus, consumed, formula, arguments, &misfit);
  /* A field may not fit the formula, as a number does not for a name. That leaves a gap to report.
   */
  g_array_set_size(arguments, 0);
  return expansion != NULL
             ? expansion
             : build(genus, consumed, genus->kind == CB_GENUS_COMMAND ? "@evaluate(?);" : "?",
                     arguments, NULL);
}

static CbBlock *make_marker(const CbConnector *connector, const char *text) {
  CbBlock *marker = cb_block_new_named("name");
  cb_block_set_text(marker, CB_ROLE_NAME, text);
  if (connector->kind == CB_CONNECTOR_SOCKET)
    return marker;
  CbBlock *loose = cb_block_new_named("loose");
  cb_block_append(loose, CB_ROLE_BODY, marker);
  return loose;
}

CbBlock *cb_expansion_pattern(const CbGenus *genus, const CbExpansion *expansion, GError **error) {
  g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(CbArgument));
  if (genus->generic != NULL)
    add_argument(arguments, "T", (CbArgument)CB_TYPE("float"));
  for (guint i = 0; i < genus->n_connectors; i++) {
    const CbConnector *connector = &genus->connectors[i];
    g_autofree char *text = g_strconcat("$", connector->name, NULL);
    add_argument(arguments, connector->name,
                 connector->kind == CB_CONNECTOR_FIELD
                     ? field_argument(connector, g_intern_string(text))
                     : (CbArgument)CB_TAKE(make_marker(connector, text)));
  }
  add_variables(arguments, expansion->formula, NULL);
  CbBlock *pattern = build(genus, NULL, expansion->formula, arguments, error);
  if (pattern == NULL || genus->kind == CB_GENUS_COMMAND)
    return pattern;
  CbBlock *loose = cb_block_new_named("loose");
  cb_block_append(loose, CB_ROLE_BODY, pattern);
  return loose;
}

/* This is what makes every expansion end. */
static gboolean uses_earlier_genera(const CbGenus *genus, const CbBlock *formula, GError **error) {
  guint own = 0, used = 0;
  g_ptr_array_find((GPtrArray *)cb_language_genera(), genus, &own);
  CB_WALK (walk, formula) {
    if (g_ptr_array_find((GPtrArray *)cb_language_genera(), walk.block->genus, &used) &&
        used >= own) {
      g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
                  _("a block can use only blocks that are defined above it, and “%s” is not"),
                  walk.block->genus->name);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean check_value(const CbGenus *genus, const char *formula, GError **error) {
  g_autoptr(CbBlock) value = cb_build(CB_BUILD_AS_VALUE, NULL, formula, NULL, 0, error);
  return value != NULL && uses_earlier_genera(genus, value, error);
}

gboolean cb_expand_check_genus(const CbGenus *genus, GError **error) {
  for (guint i = 0; i < genus->n_connectors; i++) {
    const CbConnector *connector = &genus->connectors[i];
    if (connector->kind == CB_CONNECTOR_SOCKET && connector->initial != NULL &&
        !check_value(genus, connector->initial, error))
      return FALSE;
  }
  for (guint i = 0; i < genus->n_expansions; i++) {
    g_autoptr(CbBlock) pattern = cb_expansion_pattern(genus, &genus->expansions[i], error);
    if (pattern == NULL || !uses_earlier_genera(genus, pattern, error))
      return FALSE;
  }
  return TRUE;
}

static CbBlock *build_function(const char *formula, const char *type, GError **error) {
  static const CbBlock nowhere;
  const CbArgument argument = {.kind = CB_ARGUMENT_TYPE, .name = "T", .text = type};
  return cb_build(CB_BUILD_AS_ENTRY, &nowhere, formula, &argument, type != NULL, error);
}

gboolean cb_expand_check_function(const char *name, const char *formula, GError **error) {
  gboolean is_generic = g_str_has_suffix(name, "$T");
  g_autoptr(CbBlock) function = build_function(formula, is_generic ? "float" : NULL, error);
  const CbBlock *culprit = NULL;
  if (function == NULL || !cb_block_check_shape(function, &culprit, error))
    return FALSE;
  g_autofree char *expected =
      g_strdup_printf("%.*s%s", (int)strcspn(name, "$"), name, is_generic ? "float" : "");
  if (cb_block_is(function, CB_OP_FUNCTION) && g_str_equal(cb_block_name(function), expected))
    return TRUE;
  g_set_error(error, CB_ERROR, CB_ERROR_INVALID, _("this is not a function called “%s”"), name);
  return FALSE;
}

CbBlock *cb_expand_function(const char *name) {
  const char *type = NULL;
  const char *formula = cb_language_find_function(name, &type);
  if (formula == NULL)
    return NULL;
  CbBlock *function = build_function(formula, type, NULL);
  function->flags |= CB_BLOCK_LIBRARY;
  return function;
}
