/* Copying a function, and what it needs, from one program to another. */
#include "blocks/edit/cb-library.h"

#include <glib/gstdio.h>

#include "blocks/edit/cb-clip.h"
#include "blocks/edit/cb-edit.h"
#include "blocks/edit/cb-position.h"
#include "blocks/edit/cb-uses.h"
#include "blocks/file/cb-program-file.h"
#include "blocks/tree/cb-names.h"
#include "blocks/tree/cb-walk.h"

char *cb_library_get_user_path(void) {
  return g_build_filename(g_get_user_data_dir(), "cublocks", "library.cublocks", NULL);
}

/* The function, or the line of the globals, that `declaration` is or is in; NULL for a local. */
static CbBlock *global_owner(CbBlock *declaration) {
  if (declaration == NULL || cb_declaration_is_callable(declaration))
    return declaration;
  while (declaration->parent != NULL && !cb_block_is(declaration->parent, CB_OP_GLOBALS))
    declaration = declaration->parent;
  return declaration->parent != NULL ? declaration : NULL;
}

/* Adds what `block` needs to `order`, and then `block`. */
static void gather(CbBlock *block, GHashTable *seen, GPtrArray *order) {
  if (block == NULL || !g_hash_table_add(seen, block))
    return;
  g_autoptr(GPtrArray) needs = g_ptr_array_new();
  CB_WALK (walk, block)
    if (!cb_block_is(walk.block, CB_OP_MEMBER))
      g_ptr_array_add(needs, global_owner(cb_block_definition(walk.block)));
  for (guint i = 0; i < needs->len; i++)
    gather(needs->pdata[i], seen, order);
  g_ptr_array_add(order, block);
}

static CbBlock *find_namesake(const CbBlock *program, const CbBlock *block) {
  CB_WALK (walk, program) {
    CbBlock *other = walk.block;
    if (other == program || cb_block_is(other, CB_OP_GLOBALS))
      continue;
    if (cb_declaration_name(block) != NULL
            ? cb_declaration_name(other) == cb_declaration_name(block)
            : cb_block_equal(other, block))
      return other;
    cb_walk_skip(&walk);
  }
  return NULL;
}

/* `block` belongs to `source`, a scratch copy in which it may be renamed. */
static void bring(CbDocument *document, CbDocument *source, CbBlock *block) {
  const CbBlock *program = cb_document_get_program(document);
  const char *wish = cb_declaration_name(block);
  const CbBlock *namesake = find_namesake(program, block);
  for (guint n = 2; namesake != NULL && !cb_block_equal(namesake, block); n++) {
    g_autofree char *name = g_strdup_printf("%s%u", wish, n);
    cb_document_begin(source);
    cb_edit_rename(source, block, name);
    if (!cb_document_end(source, NULL) && !cb_name_is_valid(name))
      break;
    namesake = find_namesake(program, block);
  }
  if (namesake != NULL)
    return;
  if (cb_declaration_is_callable(block))
    cb_edit_add(document, cb_block_duplicate(block), 0, 0);
  else
    cb_edit_add_global(document, cb_block_duplicate(block));
}

const char *cb_library_use(CbDocument *document, const CbBlock *function) {
  g_autoptr(CbDocument) source = cb_document_new(cb_block_duplicate(function->parent));
  CbPosition position = cb_block_position(function);
  position.parent = cb_document_get_program(source);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) order = g_ptr_array_new();
  gather(cb_position_block(position), seen, order);
  for (guint i = 0; i < order->len; i++)
    bring(document, source, order->pdata[i]);
  return cb_block_name(cb_position_block(position));
}

gboolean cb_library_keep(const char *path, const CbBlock *function, GError **error) {
  CbBlock *program = NULL;
  if (g_file_test(path, G_FILE_TEST_EXISTS) && (program = cb_program_load(path, error)) == NULL)
    return FALSE;
  g_autoptr(CbDocument) library = cb_document_new(program);
  cb_document_begin(library);
  const CbBlock *older = find_namesake(cb_document_get_program(library), function);
  if (older != NULL && cb_declaration_is_callable(older))
    cb_document_remove(library, cb_block_position(older), 1);
  cb_library_use(library, function);
  if (!cb_document_end(library, error))
    return FALSE;
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700);
  return cb_program_save(cb_document_get_program(library), path, error);
}
