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
    if (cb_block_is(walk.block, CB_OP_PRINT) || cb_block_calls(walk.block, "printf") ||
        cb_block_calls(walk.block, "cb_show_difference"))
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

/* A call, as it is matched with the arguments of an expansion: `$slot`, `#slot` for the socket's
 * text, `@length($slot)` or `@length($slot, axis)`, a number, or a constant that names `$T`. */
typedef struct {
  const CbBlock *call;
  char **patterns;
} Match;

static const CbBlock *find_argument(const Match *match, const char *format, const char *slot,
                                    guint axis) {
  g_autoptr(GString) pattern = g_string_new(format);
  g_string_replace(pattern, "SLOT", slot, 0);
  g_string_replace(pattern, "AXIS", (const char[]){(char)('0' + axis), '\0'}, 0);
  for (guint i = 0; match->patterns[i] != NULL; i++) {
    if (g_str_equal(match->patterns[i], pattern->str))
      return cb_block_argument(match->call, i);
  }
  return NULL;
}

static gboolean has_same_numbers(const Match *match) {
  for (guint i = 0; match->patterns[i] != NULL; i++) {
    if (g_ascii_isdigit(match->patterns[i][0]) &&
        !g_str_equal(match->patterns[i],
                     cb_block_text(cb_block_argument(match->call, i), CB_ROLE_TEXT)))
      return FALSE;
  }
  return TRUE;
}

/* Whether the call passes the sizes that the block would, once the array has its shape back. */
static gboolean has_same_sizes(const Match *match, const char *slot, const CbBlock *array) {
  const CbBlock *length = find_argument(match, "@length($SLOT)", slot, 0);
  const CbBlock *rows = find_argument(match, "@length($SLOT, AXIS)", slot, 0), *extent;
  g_autoptr(CbBlockList) inner = g_ptr_array_new();
  while ((extent = find_argument(match, "@length($SLOT, AXIS)", slot, inner->len + 1)) != NULL)
    g_ptr_array_add(inner, (CbBlock *)extent);
  if (length != NULL && !cb_size_is_length(length, array))
    return FALSE;
  return inner->len == 0 ||
         (array->declaration != NULL && cb_polish_reshape(array->declaration, inner) &&
          (rows == NULL ||
           cb_block_equal(rows, cb_block_item(array->declaration, CB_ROLE_EXTENTS, 0))));
}

static CbBlock *fill_sockets(const CbGenus *genus, const Match *match) {
  g_autoptr(CbBlock) block = cb_block_new(genus);
  for (guint slot = 0; slot < genus->n_connectors; slot++) {
    const CbConnector *socket = &genus->connectors[slot];
    const CbBlock *value = find_argument(match, "$SLOT", socket->name, 0);
    if (socket->kind != CB_CONNECTOR_SOCKET)
      return NULL;
    if (value == NULL || is_default(socket, value))
      continue;
    if (!has_same_sizes(match, socket->name, whole_array(value)))
      return NULL;
    cb_block_free(cb_block_exchange(block, slot, 0, cb_block_clone(whole_array(value))));
  }
  return g_steal_pointer(&block);
}

static gboolean is_same_function(const char *generic, const char *name) {
  g_autoptr(GString) instance = g_string_new(generic);
  return g_string_replace(instance, "$T", "int", 0) > 0
             ? library_formula(instance->str) == library_formula(name)
             : g_str_equal(generic, name);
}

static CbBlock *read_call(const CbGenus *genus, const CbExpansion *expansion, const CbBlock *call) {
  g_auto(GStrv) parts =
      g_regex_split_simple("^\\s*(cb_[\\w$]+)\\((.*)\\);\\s*$", expansion->formula, 0, 0);
  if (g_strv_length(parts) < 3 || !is_same_function(parts[1], cb_block_name(call)))
    return NULL;
  g_auto(GStrv) patterns = g_regex_split_simple(", (?![0-9]\\))", parts[2], 0, 0);
  Match match = {call, patterns};
  gboolean fits = g_strv_length(patterns) == cb_block_slot(call, CB_ROLE_ARGUMENTS)->count &&
                  has_same_numbers(&match);
  return fits ? fill_sockets(genus, &match) : NULL;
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
    gboolean is_ours = call->builtin != NULL ? call->builtin->group == CB_GROUP_TOOL
                                             : g_ptr_array_find(helpers, call->declaration, NULL);
    if (is_ours && cb_block_is_statement(call))
      restore_call(call);
  }
  for (guint i = 0; i < helpers->len; i++) {
    if (!cb_block_mentions(program, cb_block_name(helpers->pdata[i])))
      cb_block_free(cb_block_take(helpers->pdata[i]));
  }
}
