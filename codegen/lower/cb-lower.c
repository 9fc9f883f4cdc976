/* The rewriting that all passes share, and the passes that expand composite blocks. */
#include "codegen/lower/cb-lowering.h"

#include "blocks/formula/cb-expand.h"

void cb_lowering_rewrite(CbLowering *lowering, CbBlock *root, CbRewrite *rewrite) {
  for (guint slot = 0; slot < root->genus->n_connectors; slot++) {
    for (guint index = 0; index < root->slots[slot].count; index++) {
      CbBlock *child = root->slots[slot].blocks[index];
      cb_lowering_rewrite(lowering, child, rewrite);
      CbBlock *result = rewrite(lowering, child);
      root->slots[slot].blocks[index] = result;
      result->parent = root;
      if (cb_block_is(result, CB_OP_LOOSE)) {
        g_autoptr(CbBlock) loose = cb_block_remove(root, slot, index);
        guint count = loose->slots[0].count;
        cb_block_splice(root, slot, index, loose, 0);
        index += count - 1;
      }
    }
  }
}

CbBlock *cb_lowering_take(CbBlock *block, CbRole role) {
  return cb_block_exchange(block, cb_block_role(block, role), 0, cb_block_new_hole());
}

static CbBlock *with_note(CbBlock *replacement, const char *note) {
  gboolean is_many = cb_block_is(replacement, CB_OP_LOOSE);
  if (note != NULL && (!is_many || replacement->slots[0].count > 0))
    (is_many ? replacement->slots[0].blocks[0] : replacement)->note = note;
  return replacement;
}

CbBlock *cb_lowering_replace(CbBlock *block, CbBlock *replacement) {
  g_autoptr(CbBlock) old = block;
  return with_note(replacement, old->note);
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
    for (guint index = block->slots[slot].count; index-- > 0;) {
      CbBlock *child = block->slots[slot].blocks[index];
      if (generates_nothing(child, &block->genus->connectors[slot]))
        cb_block_free(cb_block_remove(block, slot, index));
      else if (cb_block_is(child, CB_OP_UNKNOWN))
        cb_block_free(cb_block_exchange(block, slot, index, cb_block_new_hole()));
      else
        prune(child);
    }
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
  for (guint index = 0; index < program->slots[0].count;) {
    if (!cb_block_is(program->slots[0].blocks[index], CB_OP_GLOBALS)) {
      index++;
    } else if (globals == NULL) {
      globals = cb_block_remove(program, 0, index);
    } else {
      g_autoptr(CbBlock) more = cb_block_remove(program, 0, index);
      cb_block_splice(globals, 0, globals->slots[0].count, more, 0);
    }
  }
  cb_block_insert(program, 0, 0, globals != NULL ? globals : cb_block_new_named("globals"));
}

static CbBlock *expand(CbLowering *lowering, CbBlock *block) {
  if (!cb_block_is(block, CB_OP_COMPOSITE))
    return block;
  lowering->changed = TRUE;
  if (block->genus->n_expansions == 0)
    return cb_lowering_replace(
        block, cb_block_new_named(block->genus->kind == CB_GENUS_COMMAND ? "loose" : "hole"));
  const char *note = block->note;
  const CbType *type = block->type;
  gboolean is_value = block->genus->kind != CB_GENUS_COMMAND;
  CbBlock *expansion = cb_expand(block, lowering->names);
  /* A generic block around it picks its own expansion by this, before the next check. */
  if (is_value)
    expansion->type = type;
  return with_note(expansion, note);
}

static CbBlock *step(CbLowering *lowering, CbBlock *block) {
  lowering->changed |= cb_lower_has_step(block);
  return cb_lower_has_step(block) ? cb_lower_step(lowering, block) : block;
}

gboolean cb_lower_expand(CbLowering *lowering) {
  lowering->changed = FALSE;
  /* Steps follow names to their declarations, some of which expanding frees. */
  cb_lowering_rewrite(lowering, lowering->program, step);
  cb_lowering_rewrite(lowering, lowering->program, expand);
  return lowering->changed;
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
    const char *name = cb_block_name(call);
    if (!cb_block_is(call, CB_OP_CALL) || (call->flags & CB_BLOCK_BUILTIN) ||
        call->builtin != NULL || !g_hash_table_add(linking->seen, (gpointer)name))
      continue;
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
