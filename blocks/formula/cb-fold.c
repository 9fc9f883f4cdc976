/* Runs the spec's expansions backwards: where code matches one, its block takes the code's place.
 */
#include "blocks/formula/cb-expand-private.h"
#include "blocks/tree/cb-walk.h"

typedef struct {
  const CbGenus *genus;
  CbBlock *shape;
} Pattern;

/* What each slot of the pattern's genus has matched. */
typedef struct {
  const CbGenus *genus;
  struct {
    const char *text;
    CbBlock *block; /* the socket's, or the owner of the list or stack */
    guint slot;
  } bound[G_MAXINT8];
} Match;

static void clear_pattern(gpointer pattern) { cb_block_free(((Pattern *)pattern)->shape); }

/* Later genera are the more particular, so they come first. */
static GArray *collect_patterns(void) {
  GArray *patterns = g_array_new(FALSE, FALSE, sizeof(Pattern));
  g_array_set_clear_func(patterns, clear_pattern);
  const GPtrArray *genera = cb_language_genera();
  for (guint i = genera->len; i-- > 0;) {
    const CbGenus *genus = genera->pdata[i];
    for (guint j = 0; j < genus->n_expansions; j++) {
      g_autoptr(CbBlock) loose = genus->expansions[j].folds
                                     ? cb_expansion_pattern(genus, &genus->expansions[j], NULL)
                                     : NULL;
      if (loose != NULL && loose->slots[0].count == 1) {
        Pattern pattern = {genus, cb_block_remove(loose, 0, 0)};
        g_array_append_val(patterns, pattern);
      }
    }
  }
  return patterns;
}

static int marked_slot(const Match *match, const char *text) {
  return text[0] == '$' ? cb_genus_find_slot(match->genus, text + 1) : -1;
}

/* The slot that `shape` marks, if it is one of `kind`. */
static int marker_of(const Match *match, const CbBlock *shape, gboolean of_many) {
  int slot = cb_block_is(shape, CB_OP_NAME) ? marked_slot(match, cb_block_name(shape)) : -1;
  CbConnectorKind kind = slot >= 0 ? match->genus->connectors[slot].kind : CB_CONNECTOR_FIELD;
  return (of_many ? kind >= CB_CONNECTOR_LIST : kind == CB_CONNECTOR_SOCKET) ? slot : -1;
}

static gboolean match_text(Match *match, const char *shape, const char *text) {
  int slot = marked_slot(match, shape);
  if (slot < 0)
    return shape == text;
  const CbConnector *connector = &match->genus->connectors[slot];
  if (connector->field == CB_FIELD_CHOICE && cb_connector_find_choice(connector, text) == NULL)
    return FALSE;
  if (match->bound[slot].text == NULL)
    match->bound[slot].text = text;
  return match->bound[slot].text == text;
}

static gboolean bind_socket(Match *match, guint slot, CbBlock *block) {
  const CbConnector *connector = &match->genus->connectors[slot];
  if (match->bound[slot].block != NULL)
    return cb_block_equal(match->bound[slot].block, block);
  match->bound[slot].block = block;
  gboolean is_checked = block->type->kind != CB_TYPE_ERROR;
  return cb_genus_fits(block->genus, connector) &&
         !(is_checked && connector->sort == CB_SORT_INTEGER && !cb_type_is_integer(block->type));
}

static gboolean match_slots(Match *match, const CbBlock *shape, CbBlock *block);

static gboolean match_child(Match *match, const CbBlock *shape, CbBlock *block) {
  int slot = marker_of(match, shape, FALSE);
  if (slot >= 0)
    return bind_socket(match, (guint)slot, block);
  return block->note == NULL && block->tag == NULL && !(block->flags & CB_BLOCK_DISABLED) &&
         match_slots(match, shape, block);
}

static gboolean match_slots(Match *match, const CbBlock *shape, CbBlock *block) {
  if (shape->genus != block->genus ||
      (cb_block_is(block, CB_OP_CALL) && block->declaration != NULL))
    return FALSE;
  for (guint i = 0; i < shape->genus->n_connectors; i++) {
    const CbSlot *wanted = &shape->slots[i], *found = &block->slots[i];
    int many = wanted->count == 1 ? marker_of(match, wanted->blocks[0], TRUE) : -1;
    if (many >= 0) {
      match->bound[many].block = block;
      match->bound[many].slot = i;
      continue;
    }
    if (shape->genus->connectors[i].kind == CB_CONNECTOR_FIELD
            ? !match_text(match, wanted->text, found->text)
            : wanted->count != found->count)
      return FALSE;
    for (guint j = 0; j < wanted->count; j++)
      if (!match_child(match, wanted->blocks[j], found->blocks[j]))
        return FALSE;
  }
  return TRUE;
}

/* A block's sockets cannot see the name that it declares, as the parts of C's for loop can. */
static gboolean sockets_use_own_name(const Match *match) {
  const CbGenus *genus = match->genus;
  for (guint i = 0; genus->declares != NULL && i < genus->n_connectors; i++)
    if (genus->connectors[i].kind == CB_CONNECTOR_SOCKET && match->bound[i].block != NULL &&
        cb_block_find_name(match->bound[i].block,
                           match->bound[genus->role_slots[CB_ROLE_NAME]].text) != NULL)
      return TRUE;
  return FALSE;
}

static CbBlock *assemble(const Match *match, const CbBlock *code) {
  CbBlock *folded = cb_block_new(match->genus);
  for (guint i = 0; i < match->genus->n_connectors; i++) {
    CbBlock *bound = match->bound[i].block;
    if (match->bound[i].text != NULL)
      cb_block_set_field(folded, i, match->bound[i].text);
    else if (bound != NULL && match->genus->connectors[i].kind == CB_CONNECTOR_SOCKET)
      cb_block_free(cb_block_exchange(folded, i, 0, cb_block_replace(bound, cb_block_new_hole())));
    else if (bound != NULL)
      cb_block_splice(folded, i, 0, bound, match->bound[i].slot);
  }
  folded->line = code->line;
  folded->flags = code->flags & ~CB_BLOCK_BUILTIN;
  folded->note = code->note;
  folded->tag = code->tag;
  folded->type = code->type;
  return folded;
}

/* Names that led to a declaration inside the folded code now lead to the block that declares. */
static void adopt_uses(CbBlock *folded, const CbBlock *code) {
  CB_WALK (inner, code) {
    if (!(inner.block->flags & CB_BLOCK_USED))
      continue;
    folded->flags |= CB_BLOCK_USED;
    CB_WALK (use, folded)
      if (use.block->declaration == inner.block)
        use.block->declaration = folded;
  }
}

static CbBlock *try_fold(const GArray *patterns, CbBlock *block, const CbConnector *place) {
  for (guint i = 0; i < patterns->len; i++) {
    const Pattern *pattern = &g_array_index(patterns, Pattern, i);
    if (pattern->shape->genus != block->genus || !cb_genus_belongs(pattern->genus, place))
      continue;
    Match match;
    match.genus = pattern->genus;
    memset(match.bound, 0, pattern->genus->n_connectors * sizeof match.bound[0]);
    if (match_slots(&match, pattern->shape, block) && !sockets_use_own_name(&match))
      return assemble(&match, block);
  }
  return NULL;
}

static void fold_inside(const GArray *patterns, CbBlock *parent) {
  for (guint slot = 0; slot < parent->genus->n_connectors; slot++) {
    for (guint index = 0; index < parent->slots[slot].count; index++) {
      CbBlock *child = parent->slots[slot].blocks[index];
      fold_inside(patterns, child);
      CbBlock *folded = try_fold(patterns, child, &parent->genus->connectors[slot]);
      if (folded != NULL) {
        adopt_uses(folded, child);
        cb_block_free(cb_block_exchange(parent, slot, index, folded));
      }
    }
  }
}

void cb_fold(CbBlock *root) {
  g_autoptr(GArray) patterns = collect_patterns();
  fold_inside(patterns, root);
}
