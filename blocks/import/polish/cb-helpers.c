/* In an exported program, a call to a function of the spec's library was a block, such as "fill".
 * The spec's expansions say which, and how the arguments came from its sockets. */
#include "blocks/formula/cb-expand.h"
#include "blocks/formula/cb-formula.h"
#include "blocks/import/polish/cb-steps.h"

static const char *library_formula(const char *name) {
  const char *type;
  return cb_language_find_function(name, &type);
}

/* What an edit would change, and exporting does not. */
static char *fingerprint(const CbBlock *function) {
  GString *text = g_string_new(NULL);
  CB_WALK (walk, function) {
    if (cb_block_is(walk.block, CB_OP_PRINT) || cb_block_calls(walk.block, "printf"))
      cb_walk_skip(&walk);
    else if (cb_block_is(walk.block, CB_OP_NUMBER) || cb_block_is(walk.block, CB_OP_BINARY) ||
             cb_block_is(walk.block, CB_OP_ASSIGN))
      g_string_append_printf(text, "%s%s ", cb_block_text(walk.block, CB_ROLE_TEXT),
                             cb_block_text(walk.block, CB_ROLE_OPERATOR));
  }
  return g_string_free(text, FALSE);
}

static gboolean is_unedited(const CbBlock *function) {
  g_autoptr(CbBlock) original = cb_expand_function(cb_block_name(function));
  if (original == NULL)
    return FALSE;
  g_autofree char *ours = fingerprint(original), *theirs = fingerprint(function);
  CB_WALK (walk, function) {
    const CbBlock *callee = cb_block_is(walk.block, CB_OP_CALL) ? walk.block->declaration : NULL;
    if (callee != NULL && (cb_block_position(callee).index >= cb_block_position(function).index ||
                           !is_unedited(callee)))
      return FALSE;
  }
  return g_str_equal(ours, theirs);
}

static gboolean is_default(const CbConnector *socket, const CbBlock *value) {
  g_autoptr(CbBlock) initial =
      socket->initial != NULL ? cb_formula_parse_value(socket->initial, NULL) : NULL;
  return initial != NULL && cb_block_equal(initial, value);
}

/* Lowering hands over a fixed array of rows as its first row. */
static const CbBlock *whole_array(const CbBlock *value) {
  if (!cb_block_is(value, CB_OP_INDEX) || value->type->kind != CB_TYPE_ARRAY)
    return value;
  CB_FOR_EACH (index, cb_block_slot(value, CB_ROLE_INDICES)) {
    if (!g_str_equal(cb_block_text(index, CB_ROLE_TEXT), "0"))
      return value;
  }
  return cb_block_child(value, CB_ROLE_VALUE);
}

/* `pattern` is `$slot`, `#slot` for the socket's text, or `@length($slot)`. */
static gboolean read_argument(CbBlock *block, const char *pattern, const CbBlock *value) {
  g_autofree char *name = g_strdelimit(g_strdup(pattern + strcspn(pattern, "$#")), ")", '\0');
  int slot = name[0] != '\0' ? cb_genus_find_slot(block->genus, name + 1) : -1;
  if (slot < 0 || pattern[0] == '#')
    return slot >= 0 && cb_block_is(value, CB_OP_STRING);
  const CbConnector *connector = &block->genus->connectors[slot];
  if (connector->kind == CB_CONNECTOR_FIELD) {
    cb_block_set_field(block, slot, cb_block_text(value, CB_ROLE_TEXT));
    return cb_block_is(value, CB_OP_STRING);
  }
  if (pattern[0] == '@') {
    const CbBlock *array =
        cb_block_item(value->parent, CB_ROLE_ARGUMENTS, cb_block_position(value).index - 1);
    return g_str_has_prefix(pattern, "@length") && array != NULL &&
           cb_size_is_length(value, whole_array(array));
  }
  if (!is_default(connector, value))
    cb_block_free(cb_block_exchange(block, slot, 0, cb_block_clone(whole_array(value))));
  return connector->kind == CB_CONNECTOR_SOCKET;
}

static CbBlock *read_call(const CbGenus *genus, const CbExpansion *expansion, const CbBlock *call) {
  g_auto(GStrv) parts =
      g_regex_split_simple("^\\s*(cb_[\\w$]+)\\((.*)\\);\\s*$", expansion->formula, 0, 0);
  if (g_strv_length(parts) < 3)
    return NULL;
  g_autoptr(GString) instance = g_string_new(parts[1]);
  g_string_replace(instance, "$T", "int", 0);
  g_auto(GStrv) patterns = g_strsplit(parts[2], ", ", -1);
  if (library_formula(instance->str) != library_formula(cb_block_name(call)) ||
      g_strv_length(patterns) != cb_block_slot(call, CB_ROLE_ARGUMENTS)->count)
    return NULL;
  g_autoptr(CbBlock) block = cb_block_new(genus);
  for (guint i = 0; patterns[i] != NULL; i++) {
    if (!read_argument(block, patterns[i], cb_block_item(call, CB_ROLE_ARGUMENTS, i)))
      return NULL;
  }
  return g_steal_pointer(&block);
}

static void restore_call(CbBlock *call) {
  const GPtrArray *genera = cb_language_genera();
  for (guint i = 0; i < genera->len; i++) {
    const CbGenus *genus = genera->pdata[i];
    for (guint j = 0; j < genus->n_expansions; j++) {
      CbBlock *block = read_call(genus, &genus->expansions[j], call);
      if (block != NULL) {
        cb_block_substitute(call, block);
        return;
      }
    }
  }
}

/* The printf that ends a timed section, which starts at `started`; or NULL. */
static CbBlock *find_end_of_timing(const CbBlock *started) {
  g_autoptr(CbBlockList) uses = cb_block_uses(started);
  CbBlock *report = uses->len == 1 ? ((CbBlock *)uses->pdata[0])->parent->parent : NULL;
  gboolean fits = cb_block_calls(report, "printf") && report->parent == started->parent &&
                  cb_block_connector(report) == cb_block_connector(started) &&
                  cb_block_slot(report, CB_ROLE_ARGUMENTS)->count == 3 &&
                  cb_block_is(cb_block_item(report, CB_ROLE_ARGUMENTS, 1), CB_OP_STRING);
  return fits &&
                 cb_block_calls(
                     cb_block_child(cb_block_item(report, CB_ROLE_ARGUMENTS, 2), CB_ROLE_LEFT),
                     "cb_milliseconds") &&
                 g_str_equal(
                     cb_block_text(cb_block_item(report, CB_ROLE_ARGUMENTS, 0), CB_ROLE_TEXT),
                     "%s: %.3f ms\n")
             ? report
             : NULL;
}

static void restore_timing(CbBlock *started) {
  CbBlock *report = cb_block_calls(cb_block_child(started, CB_ROLE_VALUE), "cb_milliseconds")
                        ? find_end_of_timing(started)
                        : NULL;
  if (report == NULL)
    return;
  CbBlock *timing = cb_make_text(
      "time", cb_block_text(cb_block_item(report, CB_ROLE_ARGUMENTS, 1), CB_ROLE_TEXT));
  CbPosition at = cb_block_position(started);
  while (at.parent->slots[at.slot].blocks[at.index + 1] != report)
    cb_block_append(timing, CB_ROLE_BODY, cb_block_remove(at.parent, at.slot, at.index + 1));
  cb_polish_remove(report);
  cb_block_substitute(started, timing);
}

void cb_polish_restore_helpers(CbBlock *program) {
  g_autoptr(CbBlockList) functions = cb_polish_find(program, CB_OP_FUNCTION);
  g_autoptr(CbBlockList) helpers = g_ptr_array_new();
  for (guint i = 0; i < functions->len; i++) {
    if (is_unedited(functions->pdata[i]))
      g_ptr_array_add(helpers, functions->pdata[i]);
  }
  g_autoptr(CbBlockList) calls = cb_polish_find(program, CB_OP_CALL);
  for (guint i = 0; i < calls->len; i++) {
    CbBlock *call = calls->pdata[i];
    if (cb_block_is_statement(call) && g_ptr_array_find(helpers, call->declaration, NULL))
      restore_call(call);
  }
  for (guint i = 0; i < helpers->len; i++) {
    if (!cb_block_mentions(program, cb_block_name(helpers->pdata[i])))
      cb_block_free(cb_block_take(helpers->pdata[i]));
  }
  g_autoptr(CbBlockList) variables = cb_polish_find(program, CB_OP_DECLARE);
  for (guint i = 0; i < variables->len; i++)
    restore_timing(variables->pdata[i]);
}
