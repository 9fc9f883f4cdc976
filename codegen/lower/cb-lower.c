/* The rewriting that all passes share, pruning, and linking with the library. */
#include "codegen/lower/cb-lowering.h"

#include "blocks/formula/cb-expand.h"

/* Puts the statements of each loose block in its place, in one pass however many there are. */
static void dissolve(CbBlock *parent, guint slot) {
  g_autoptr(CbBlock) old = cb_block_new_named("loose");
  cb_block_splice(old, 0, 0, parent, slot);
  CB_FOR_EACH (child, &old->slots[0]) {
    if (cb_block_is(child, CB_OP_LOOSE)) {
      cb_block_splice(parent, slot, parent->slots[slot].count, child, 0);
      cb_block_free(child);
    } else {
      cb_block_insert(parent, slot, parent->slots[slot].count, child);
    }
  }
  old->slots[0].count = 0;
}

/* Half of all blocks, and no pass changes them. */
static gboolean is_plain_leaf(const CbBlock *block) {
  CbOp op = cb_block_op(block);
  return op == CB_OP_HOLE || (op >= CB_OP_NUMBER && op <= CB_OP_THREAD);
}

void cb_lowering_rewrite(CbLowering *lowering, CbBlock *root, CbRewrite *rewrite) {
  for (guint slot = 0; slot < root->genus->n_connectors; slot++) {
    gboolean has_loose = FALSE;
    for (guint index = 0; index < root->slots[slot].count; index++) {
      CbBlock **child = &root->slots[slot].blocks[index];
      if (is_plain_leaf(*child))
        continue;
      cb_lowering_rewrite(lowering, *child, rewrite);
      *child = rewrite(lowering, *child);
      (*child)->parent = root;
      has_loose |= cb_block_is(*child, CB_OP_LOOSE);
    }
    if (has_loose)
      dissolve(root, slot);
  }
}

CbBlock *cb_lowering_take(CbBlock *block, CbRole role) {
  return cb_block_exchange(block, cb_block_role(block, role), 0, cb_block_new_hole());
}

CbBlock *cb_lowering_with_note(CbBlock *replacement, const char *note) {
  gboolean is_many = cb_block_is(replacement, CB_OP_LOOSE);
  if (note != NULL && (!is_many || replacement->slots[0].count > 0))
    (is_many ? replacement->slots[0].blocks[0] : replacement)->note = note;
  return replacement;
}

CbBlock *cb_lowering_replace(CbBlock *block, CbBlock *replacement) {
  g_autoptr(CbBlock) old = block;
  return cb_lowering_with_note(replacement, old->note);
}

static gboolean generates_nothing(const CbBlock *block, const CbConnector *place) {
  gboolean is_statement = place->kind == CB_CONNECTOR_STACK ||
                          (place->category != NULL && !cb_block_is(block, CB_OP_PARAMETER));
  return cb_block_is(block, CB_OP_LOOSE) ||
         (is_statement && ((block->flags & CB_BLOCK_DISABLED) || cb_block_is_hole(block) ||
                           cb_block_is(block, CB_OP_UNKNOWN)));
}

static void prune(CbBlock *block) {
  for (guint slot = 0; slot < block->genus->n_connectors; slot++) {
    gboolean has_gaps = FALSE;
    for (guint index = 0; index < block->slots[slot].count; index++) {
      CbBlock *child = block->slots[slot].blocks[index];
      gboolean goes = generates_nothing(child, &block->genus->connectors[slot]);
      if (goes || cb_block_is(child, CB_OP_UNKNOWN))
        cb_block_free(
            cb_block_exchange(block, slot, index, cb_block_new_named(goes ? "loose" : "hole")));
      else
        prune(child);
      has_gaps |= goes;
    }
    if (has_gaps)
      dissolve(block, slot);
  }
}

/* One that Unfold or the importer has put in the document takes the place of the library's. */
static void mark_library_functions(CbBlock *program) {
  const char *type = NULL;
  CB_FOR_EACH (top, cb_block_slot(program, CB_ROLE_BODY))
    if (cb_block_is(top, CB_OP_FUNCTION) && (top->flags & CB_BLOCK_USED) &&
        cb_language_find_function(cb_block_name(top), &type) != NULL)
      top->flags |= CB_BLOCK_LIBRARY;
}

void cb_lower_prune(CbBlock *program) {
  prune(program);
  mark_library_functions(program);
  CbBlock *globals = NULL;
  for (guint index = 0; index < program->slots[0].count; index++) {
    if (!cb_block_is(program->slots[0].blocks[index], CB_OP_GLOBALS))
      continue;
    g_autoptr(CbBlock) more = cb_block_exchange(program, 0, index, cb_block_new_named("loose"));
    if (globals == NULL)
      globals = g_steal_pointer(&more);
    else
      cb_block_splice(globals, 0, globals->slots[0].count, more, 0);
  }
  dissolve(program, 0);
  cb_block_insert(program, 0, 0, globals != NULL ? globals : cb_block_new_named("globals"));
}

typedef struct {
  CbBlock *program;
  GHashTable *seen;   /* the names of all functions that have been looked for */
  GHashTable *linked; /* by name, those from an earlier round, which wait for their place */
} Linking;

/* A function comes after those that it calls, so that only the user's calls need a prototype. */
static void link_calls(const Linking *linking, const CbBlock *root) {
  CB_WALK (walk, root) {
    const CbBlock *call = walk.block;
    if (!cb_block_is(call, CB_OP_CALL) || (call->flags & CB_BLOCK_BUILTIN) ||
        call->builtin != NULL || !g_hash_table_add(linking->seen, (gpointer)cb_block_name(call)))
      continue;
    const char *name = cb_block_name(call);
    CbBlock *function = g_hash_table_lookup(linking->linked, name);
    if (!g_hash_table_steal(linking->linked, name))
      function = cb_expand_function(name);
    if (function != NULL) {
      link_calls(linking, function);
      cb_block_append(linking->program, CB_ROLE_BODY, function);
    }
  }
}

/* The order is that of the calls, whichever round of expansion brought each to light. */
void cb_lower_link(CbBlock *program) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) linked =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cb_block_free);
  const CbSlot *tops = cb_block_slot(program, CB_ROLE_BODY);
  for (guint i = tops->count; i-- > 0;) {
    gpointer name = (gpointer)cb_block_name(tops->blocks[i]);
    if (tops->blocks[i]->flags & CB_BLOCK_LIBRARY)
      g_hash_table_insert(linked, name, cb_block_remove(program, 0, i));
    else if (cb_block_is_live(tops->blocks[i]))
      g_hash_table_add(seen, name);
  }
  for (guint i = 0, count = tops->count; i < count; i++)
    if (cb_block_is_live(tops->blocks[i]))
      link_calls(&(Linking){program, seen, linked}, tops->blocks[i]);
}
