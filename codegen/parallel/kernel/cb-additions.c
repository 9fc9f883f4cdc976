/* Collects new top-level blocks, and puts them where a person would. */
#include "codegen/parallel/kernel/cb-additions.h"

#include "blocks/tree/cb-names.h"
#include "codegen/parallel/cb-tidy.h"

struct CbAdditions {
  CbBlock *program;
  CbNames *names;
  GHashTable *granted; /* from a wish to its name */
  GPtrArray *blocks, *places;
};

CbAdditions *cb_additions_new(CbBlock *program) {
  CbAdditions *additions = g_new(CbAdditions, 1);
  *additions = (CbAdditions){program, cb_names_new(program), g_hash_table_new(NULL, NULL),
                             g_ptr_array_new(), g_ptr_array_new()};
  return additions;
}

void cb_additions_free(CbAdditions *additions) {
  cb_names_free(additions->names);
  g_hash_table_unref(additions->granted);
  g_ptr_array_unref(additions->blocks);
  g_ptr_array_unref(additions->places);
  g_free(additions);
}

const char *cb_additions_reserve(CbAdditions *additions, const char *wish) {
  const char *name = cb_names_fresh(additions->names, wish);
  g_hash_table_insert(additions->granted, (gpointer)wish, (gpointer)name);
  return name;
}

const char *cb_additions_find(const CbAdditions *additions, const char *wish) {
  return g_hash_table_lookup(additions->granted, wish);
}

void cb_additions_add(CbAdditions *additions, CbBlock *block, const CbBlock *user) {
  g_ptr_array_add(additions->blocks, cb_tidy(block));
  g_ptr_array_add(additions->places, cb_block_top(user));
}

static CbBlock *last_globals(CbBlock *program, const CbBlock *origin) {
  CbBlock *globals = NULL;
  CB_FOR_EACH (top, cb_body_of(program))
    globals = cb_block_is(top, CB_OP_GLOBALS) ? top : globals;
  if (globals == NULL)
    cb_put_first(program, globals = CB_BUILD_ENTRY(origin, "@globals {}"));
  return globals;
}

void cb_additions_commit(CbAdditions *additions) {
  for (guint i = 0; i < additions->blocks->len; i++) {
    CbBlock *block = additions->blocks->pdata[i];
    if (block->genus->kind == CB_GENUS_HAT)
      cb_put_before(additions->places->pdata[i], block);
    else
      cb_put_last(last_globals(additions->program, block), block);
  }
}
