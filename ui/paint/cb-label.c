/* Reads labels such as "for {name} from {from} below {to} [step {by}] {body}". */
#include "ui/paint/cb-label.h"

#include <glib/gi18n.h>
#include <string.h>

static void add_token(GArray *tokens, const CbGenus *genus, const char *start, gsize length,
                      gboolean is_slot, guint part) {
  g_autofree char *text = g_strstrip(g_strndup(start, length));
  int slot = is_slot ? cb_genus_find_slot(genus, text) : -1;
  CbLabelToken token = {slot < 0 ? g_intern_string(text) : NULL, MAX(slot, 0), part};
  if (*text != '\0')
    g_array_append_val(tokens, token);
}

static CbLabel *parse_label(const CbGenus *genus) {
  g_autoptr(GArray) tokens = g_array_new(FALSE, FALSE, sizeof(CbLabelToken));
  guint n_parts = 0, part = 0;
  for (const char *at = *genus->label != '\0' ? _(genus->label) : "";; at++) {
    gsize length = strcspn(at, "[]{}");
    add_token(tokens, genus, at, length, at[length] == '}', part);
    at += length;
    if (*at == '\0')
      break;
    part = *at == '[' ? ++n_parts : *at == ']' ? 0 : part;
  }
  CbLabel *label = g_malloc(sizeof *label + tokens->len * sizeof(CbLabelToken));
  label->count = tokens->len;
  for (guint i = 0; i < tokens->len; i++)
    label->tokens[i] = g_array_index(tokens, CbLabelToken, i);
  return label;
}

const CbLabel *cb_genus_get_label(const CbGenus *genus) {
  static GHashTable *labels;
  if (labels == NULL)
    labels = g_hash_table_new(NULL, NULL);
  CbLabel *label = g_hash_table_lookup(labels, genus);
  if (label == NULL) {
    label = parse_label(genus);
    g_hash_table_insert(labels, (gpointer)genus, label);
  }
  return label;
}

static gboolean is_in_use(const CbBlock *block, guint index, GHashTable *revealed) {
  const CbConnector *connector = &block->genus->connectors[index];
  const CbSlot *slot = &block->slots[index];
  if (connector->kind == CB_CONNECTOR_FIELD)
    return g_strcmp0(slot->text, connector->initial) != 0;
  if (connector->kind != CB_CONNECTOR_SOCKET)
    return slot->count > 0;
  gboolean is_gap_of_lab = (block->flags & ~slot->blocks[0]->flags & CB_BLOCK_LOCKED) != 0;
  return !cb_block_is_hole(slot->blocks[0]) || is_gap_of_lab ||
         (revealed != NULL &&
          g_hash_table_contains(revealed, GUINT_TO_POINTER(slot->blocks[0]->id)));
}

gboolean cb_block_shows_token(const CbBlock *block, const CbLabelToken *token,
                              GHashTable *revealed) {
  if (token->part == 0)
    return TRUE;
  const CbLabel *label = cb_genus_get_label(block->genus);
  for (const CbLabelToken *other = label->tokens; other < label->tokens + label->count; other++)
    if (other->part == token->part && other->words == NULL &&
        is_in_use(block, other->slot, revealed))
      return TRUE;
  return FALSE;
}

const char *cb_choice_label(const CbChoice *choice) { return g_intern_string(_(choice->label)); }

static const char *quote(const char *text) {
  g_autoptr(GString) quoted = g_string_new(text);
  g_string_replace(quoted, "\\", "\\\\", 0);
  g_string_replace(quoted, "\n", "\\n", 0);
  g_string_replace(quoted, "\t", "\\t", 0);
  g_string_append(g_string_prepend(quoted, "“"), "”");
  return g_intern_string(quoted->str);
}

/* Translating and interning is slow beside a layout, so it is done once for each choice. */
static const char *cached_choice_label(const CbChoice *choice) {
  static GHashTable *labels;
  if (labels == NULL)
    labels = g_hash_table_new(NULL, NULL);
  const char *label = g_hash_table_lookup(labels, choice);
  if (label == NULL) {
    label = cb_choice_label(choice);
    g_hash_table_insert(labels, (gpointer)choice, (gpointer)label);
  }
  return label;
}

const char *cb_field_label(const CbBlock *block, guint slot) {
  const CbConnector *field = &block->genus->connectors[slot];
  const char *text = block->slots[slot].text;
  const CbChoice *choice =
      field->field == CB_FIELD_CHOICE ? cb_connector_find_choice(field, text) : NULL;
  if (choice != NULL)
    return cached_choice_label(choice);
  return cb_block_is(block, CB_OP_STRING) ? quote(text) : text;
}

const CbPunctuation *cb_list_punctuation(const CbBlock *block, guint slot) {
  enum { PARENTHESES = CB_LIST_SPACES + 1 };
  static CbPunctuation styles[] = {
      [CB_LIST_COMMAS] = {NULL, ",", NULL}, [CB_LIST_BRACKETS] = {"[", "][", "]"},
      [CB_LIST_TIMES] = {NULL, "×", NULL},  [CB_LIST_SPACES] = {NULL, NULL, NULL},
      [PARENTHESES] = {"(", ",", ")"},
  };
  static gboolean is_interned;
  for (guint i = 0; !is_interned && i < G_N_ELEMENTS(styles); i++)
    styles[i] = (CbPunctuation){g_intern_string(styles[i].open), g_intern_string(styles[i].between),
                                g_intern_string(styles[i].close)};
  is_interned = TRUE;
  const gint8 *roles = block->genus->role_slots;
  gboolean is_call =
      roles[CB_ROLE_ARGUMENTS] == (int)slot || roles[CB_ROLE_PARAMETERS] == (int)slot;
  return &styles[is_call ? PARENTHESES : block->genus->connectors[slot].style];
}

gboolean cb_block_needs_parentheses(const CbBlock *block) {
  const CbBlock *parent = block->parent;
  if (parent == NULL || !cb_block_is(block, CB_OP_BINARY))
    return FALSE;
  if (cb_block_is(parent, CB_OP_UNARY) || cb_block_is(parent, CB_OP_CAST) ||
      cb_block_is(parent, CB_OP_DEREFERENCE))
    return TRUE;
  if (!cb_block_is(parent, CB_OP_BINARY))
    return FALSE;
  gboolean is_right = cb_block_child(parent, CB_ROLE_RIGHT) == block;
  return cb_block_precedence(block) < cb_block_precedence(parent) + is_right;
}

static void say(GString *words, const char *word) {
  if (word == NULL || *word == '\0')
    return;
  gboolean joins = words->len == 0 || strchr("([", words->str[words->len - 1]) != NULL ||
                   strchr(",)][", *word) != NULL;
  g_string_append_printf(words, "%s%s", joins ? "" : " ", word);
}

static void describe(GString *words, const CbBlock *block);

static void describe_slot(GString *words, const CbBlock *block, guint index) {
  const CbSlot *slot = &block->slots[index];
  CbConnectorKind kind = block->genus->connectors[index].kind;
  if (kind == CB_CONNECTOR_FIELD) {
    say(words, cb_field_label(block, index));
  } else if (kind == CB_CONNECTOR_SOCKET) {
    describe(words, slot->blocks[0]);
  } else {
    const CbPunctuation *punctuation = cb_list_punctuation(block, index);
    g_string_append(words, punctuation->open != NULL ? punctuation->open : "");
    for (guint i = 0; i < slot->count; i++) {
      say(words, i > 0 ? punctuation->between : NULL);
      describe(words, slot->blocks[i]);
    }
    say(words, punctuation->close);
  }
}

static void describe(GString *words, const CbBlock *block) {
  const CbLabel *label = cb_genus_get_label(block->genus);
  gboolean parenthesised = words->len > 0 && cb_block_needs_parentheses(block);
  if (cb_block_is_hole(block) && (block->parent == NULL || !cb_block_connector(block)->optional))
    say(words, "…");
  say(words, parenthesised ? "(" : NULL);
  for (const CbLabelToken *token = label->tokens; token < label->tokens + label->count; token++) {
    if (!cb_block_shows_token(block, token, NULL))
      continue;
    if (token->words != NULL)
      say(words, token->words);
    else if (block->genus->connectors[token->slot].kind != CB_CONNECTOR_STACK)
      describe_slot(words, block, token->slot);
  }
  say(words, parenthesised ? ")" : NULL);
}

char *cb_block_describe(const CbBlock *block) {
  const CbSlot *body = cb_block_slot(block, CB_ROLE_BODY);
  GString *words = g_string_new(NULL);
  describe(words, cb_block_is(block, CB_OP_LOOSE) && body->count > 0 ? body->blocks[0] : block);
  return g_string_free(words, FALSE);
}
