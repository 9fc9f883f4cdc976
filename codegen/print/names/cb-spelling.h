/* The name that generated code gives to each declaration: the user's own, unless that would not
 * compile or would mean something else. A name that comes out of here goes through unchanged, so
 * exporting an imported export renames nothing. All names are interned. */
#pragma once

#include "blocks/tree/cb-block.h"
#include "codegen/print/cb-dialect.h"

typedef struct CbSpelling CbSpelling;

/* `dialect` is that of the file. With `owns_prefix`, cb_ and CB_ are kept from the user. */
CbSpelling *cb_spelling_new(const CbBlock *program, CbDialect dialect, gboolean owns_prefix);
void cb_spelling_free(CbSpelling *spelling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbSpelling, cb_spelling_free)

const char *cb_spelling_of(CbSpelling *spelling, const CbBlock *declaration);
const char *cb_spelling_of_member(CbSpelling *spelling, const char *name);
/* The program's struct called `name`, or NULL. */
const CbBlock *cb_spelling_find_struct(const CbSpelling *spelling, const char *name);

/* `wish`, or something like it that nothing else is called. */
const char *cb_spelling_invent(CbSpelling *spelling, const char *wish);
/* Gives a declaration that will move to another scope a name that nothing else has. */
void cb_spelling_make_unique(CbSpelling *spelling, const CbBlock *declaration);
