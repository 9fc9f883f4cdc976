/* Blocks keep types, functions, variables and labels apart, and C++ does not. Where two clash, the
 * type keeps its name before the function does, and the function before the variable. */
#include "codegen/print/names/cb-spelling.h"

#include "blocks/tree/cb-names.h"
#include "blocks/tree/cb-walk.h"
#include "codegen/print/names/cb-ascii.h"
#include "codegen/print/names/cb-reserved.h"
#include "codegen/print/text/cb-literal.h"

struct CbSpelling {
  const CbBlock *program;
  CbDialect dialect;
  gboolean owns_prefix;
  GHashTable *spelled;      /* declaration → name */
  GHashTable *members;      /* name → name */
  GHashTable *replacements; /* name → name, shared by the local variables that were renamed */
  GHashTable *file_scope;   /* name → the first declaration there */
  GHashTable *in_structs;   /* the names that structs' extents use */
  CbNames *names;           /* NULL until a name is invented */
};

static gboolean is_c_name(const char *name) {
  const char *end = name;
  while (cb_is_word_character(*end))
    end++;
  return *end == '\0' && end != name && !g_ascii_isdigit(*name);
}

static CbReserved reserved(const CbSpelling *spelling, const char *name) {
  if (!is_c_name(name))
    return CB_RESERVED_EVERYWHERE;
  gboolean has_prefix = g_str_has_prefix(name, "cb_") || g_str_has_prefix(name, "CB_");
  if (spelling->owns_prefix && has_prefix && !g_str_has_suffix(name, "_"))
    return CB_RESERVED_EVERYWHERE;
  return cb_name_reserved(name, spelling->dialect);
}

const char *cb_spelling_invent(CbSpelling *spelling, const char *wish) {
  if (spelling->names == NULL)
    spelling->names = cb_names_new(spelling->program);
  g_autofree char *ascii = cb_name_to_ascii(wish);
  const char *name = g_intern_string(ascii);
  /* An underscore at the end frees any name. */
  while (reserved(spelling, name) != CB_RESERVED_NOWHERE ||
         cb_names_fresh(spelling->names, name) != name) {
    g_autofree char *longer = g_strconcat(name, "_", NULL);
    name = g_intern_string(longer);
  }
  return name;
}

/* The file's scope */

static void spell_at_file_scope(CbSpelling *spelling, const CbBlock *declaration) {
  const char *name = cb_block_name(declaration);
  gboolean is_first = !g_hash_table_contains(spelling->file_scope, name);
  gboolean is_free =
      (declaration->flags & CB_BLOCK_LIBRARY) || reserved(spelling, name) == CB_RESERVED_NOWHERE;
  if (is_first)
    g_hash_table_insert(spelling->file_scope, (char *)name, (CbBlock *)declaration);
  if (*name != '\0' && !(is_first && is_free))
    name = cb_spelling_invent(spelling, name);
  g_hash_table_insert(spelling->spelled, (CbBlock *)declaration, (char *)name);
}

static void spell_all(CbSpelling *spelling, CbOp op) {
  g_autoptr(GPtrArray) declarations = cb_program_list(spelling->program, op);
  for (guint i = 0; i < declarations->len; i++) {
    const CbBlock *declaration = declarations->pdata[i];
    spell_at_file_scope(spelling, declaration);
    if (op != CB_OP_STRUCT && op != CB_OP_ENUM)
      continue;
    CB_WALK (walk, declaration) {
      if (cb_block_is(walk.block, CB_OP_ENUMERATOR))
        spell_at_file_scope(spelling, walk.block);
      else if (op == CB_OP_STRUCT && cb_block_is(walk.block, CB_OP_NAME))
        g_hash_table_add(spelling->in_structs, (char *)cb_block_name(walk.block));
    }
  }
}

CbSpelling *cb_spelling_new(const CbBlock *program, CbDialect dialect, gboolean owns_prefix) {
  static const CbOp by_right_of_way[] = {CB_OP_STRUCT,  CB_OP_KERNEL,  CB_OP_FUNCTION,
                                         CB_OP_SETTING, CB_OP_DECLARE, CB_OP_ENUM};
  CbSpelling *spelling = g_new(CbSpelling, 1);
  *spelling = (CbSpelling){.program = program,
                           .dialect = dialect,
                           .owns_prefix = owns_prefix,
                           .spelled = g_hash_table_new(NULL, NULL),
                           .members = g_hash_table_new(NULL, NULL),
                           .replacements = g_hash_table_new(NULL, NULL),
                           .file_scope = g_hash_table_new(NULL, NULL),
                           .in_structs = g_hash_table_new(NULL, NULL)};
  for (guint i = 0; i < G_N_ELEMENTS(by_right_of_way); i++)
    spell_all(spelling, by_right_of_way[i]);
  return spelling;
}

void cb_spelling_free(CbSpelling *spelling) {
  g_hash_table_unref(spelling->spelled);
  g_hash_table_unref(spelling->members);
  g_hash_table_unref(spelling->replacements);
  g_hash_table_unref(spelling->file_scope);
  g_hash_table_unref(spelling->in_structs);
  g_clear_pointer(&spelling->names, cb_names_free);
  g_free(spelling);
}

const CbBlock *cb_spelling_find_struct(const CbSpelling *spelling, const char *name) {
  const CbBlock *found = g_hash_table_lookup(spelling->file_scope, name);
  return found != NULL && cb_block_is(found, CB_OP_STRUCT) ? found : NULL;
}

/* Inner scopes */

static gboolean is_taken_everywhere(const CbSpelling *spelling, const char *name) {
  return reserved(spelling, name) == CB_RESERVED_EVERYWHERE ||
         cb_spelling_find_struct(spelling, name) != NULL;
}

const char *cb_spelling_of_member(CbSpelling *spelling, const char *name) {
  const char *spelled = g_hash_table_lookup(spelling->members, name);
  if (spelled != NULL)
    return spelled;
  gboolean clashes =
      is_taken_everywhere(spelling, name) || g_hash_table_contains(spelling->in_structs, name);
  spelled = clashes ? cb_spelling_invent(spelling, name) : name;
  g_hash_table_insert(spelling->members, (char *)name, (char *)spelled);
  return spelled;
}

static gboolean hides_a_call(const CbSpelling *spelling, const CbBlock *variable) {
  const char *name = cb_block_name(variable);
  const CbBuiltin *builtin = cb_builtin_find(name);
  const CbBlock *function = g_hash_table_lookup(spelling->file_scope, name);
  if (builtin == NULL && (function == NULL || function->genus->kind != CB_GENUS_HAT))
    return FALSE;
  CB_WALK (walk, cb_block_top(variable)) {
    if ((builtin != NULL && walk.block->builtin == builtin) ||
        (function != NULL && walk.block->declaration == function))
      return TRUE;
  }
  return FALSE;
}

/* In C++, a loop's or function's body is the same scope as its head. */
static gboolean redeclares_the_head(const CbBlock *variable) {
  const CbBlock *owner = variable->parent;
  CbRole head = cb_block_is(owner, CB_OP_FOR) ? CB_ROLE_START : CB_ROLE_PARAMETERS;
  CB_FOR_EACH (other, cb_block_slot(owner, head)) {
    if (other == variable)
      break;
    if (cb_block_name(other) == cb_block_name(variable))
      return TRUE;
  }
  return FALSE;
}

/* In C, the `n` on the right of `int n = n + 1` is already the new one. */
static gboolean starts_from_its_namesake(const CbBlock *variable) {
  CB_WALK (walk, cb_block_child(variable, CB_ROLE_VALUE)) {
    const CbBlock *used = walk.block->declaration;
    if (used != NULL && used != variable && cb_block_name(used) == cb_block_name(variable))
      return TRUE;
  }
  return FALSE;
}

/* Dynamic shared memory is extern, so its name also counts at file scope. */
static gboolean clashes_as_extern(CbSpelling *spelling, const CbBlock *variable) {
  if (!cb_block_is(variable, CB_OP_DECLARE) || cb_block_space(variable) != CB_SPACE_DYNAMIC)
    return FALSE;
  const char *name = cb_block_name(variable);
  const CbBlock *first = g_hash_table_lookup(spelling->file_scope, name);
  if (first == NULL)
    g_hash_table_insert(spelling->file_scope, (char *)name, (CbBlock *)(first = variable));
  return first->type != variable->type || cb_block_space(first) != CB_SPACE_DYNAMIC ||
         reserved(spelling, name) != CB_RESERVED_NOWHERE;
}

static const char *spell_local(CbSpelling *spelling, const CbBlock *declaration) {
  const char *name = cb_block_name(declaration);
  if (declaration->flags & CB_BLOCK_LIBRARY)
    return name;
  if (cb_block_is(declaration->parent, CB_OP_STRUCT))
    return cb_spelling_of_member(spelling, name);
  if (redeclares_the_head(declaration) || starts_from_its_namesake(declaration) ||
      clashes_as_extern(spelling, declaration))
    return cb_spelling_invent(spelling, name);
  if (!is_taken_everywhere(spelling, name) && !hides_a_call(spelling, declaration))
    return name;
  if (!g_hash_table_contains(spelling->replacements, name))
    g_hash_table_insert(spelling->replacements, (char *)name,
                        (char *)cb_spelling_invent(spelling, name));
  return g_hash_table_lookup(spelling->replacements, name);
}

const char *cb_spelling_of(CbSpelling *spelling, const CbBlock *declaration) {
  const char *name = g_hash_table_lookup(spelling->spelled, declaration);
  if (name == NULL) {
    name = spell_local(spelling, declaration);
    g_hash_table_insert(spelling->spelled, (CbBlock *)declaration, (char *)name);
  }
  return name;
}

static gboolean has_a_namesake(const CbSpelling *spelling, const CbBlock *declaration) {
  CB_WALK (walk, spelling->program) {
    const CbBlock *other = walk.block;
    if (other != declaration && other->declaration != declaration &&
        !cb_block_is(other, CB_OP_MEMBER) && cb_block_name(other) == cb_block_name(declaration))
      return TRUE;
  }
  return FALSE;
}

void cb_spelling_make_unique(CbSpelling *spelling, const CbBlock *declaration) {
  const char *name = cb_block_name(declaration);
  if (reserved(spelling, name) != CB_RESERVED_NOWHERE || has_a_namesake(spelling, declaration))
    name = cb_spelling_invent(spelling, name);
  g_hash_table_insert(spelling->spelled, (CbBlock *)declaration, (char *)name);
}
