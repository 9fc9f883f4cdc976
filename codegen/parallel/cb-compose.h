/* Making blocks and putting them in place, for every pass over parallel loops. */
#pragma once

#include "blocks/formula/cb-build.h"
#include "codegen/parallel/cb-syntax.h"

/* A scalar's or element's type as a declaration spells it, with no qualifier. */
const char *cb_plain_type(const CbType *type);
CbBlock *cb_number_new(const CbBlock *origin, gint64 value);
CbBlock *cb_name_new(const CbBlock *origin, const char *name);
/* A copy of `value`, with a cast unless it is an int. */
CbBlock *cb_as_int(const CbBlock *value);
/* `stem` and `suffix` joined by an underscore, interned. */
const char *cb_join_name(const char *stem, const char *suffix);

/* These take one statement, or a loose block of any number. */
CbBlock *cb_stack_new(const CbBlock *origin);
void cb_put(CbPosition position, CbBlock *statements);
void cb_put_last(CbBlock *parent, CbBlock *statements);
void cb_put_first(CbBlock *parent, CbBlock *statements);
void cb_put_before(const CbBlock *anchor, CbBlock *statements);
void cb_put_after(const CbBlock *anchor, CbBlock *statements);
/* Takes `block` out of its stack or list, and returns it. */
CbBlock *cb_take_out(CbBlock *block);
/* A loose block with all that the body of `block` held. */
CbBlock *cb_take_body(CbBlock *block);

#define CB_EMIT(parent, ...) cb_put_last(parent, CB_BUILD_STATEMENTS(parent, __VA_ARGS__))

/* A copy of `block` in which each block that `replace` gives a replacement for has been replaced.
 * `replace` sees the originals, parents first, and returns NULL to keep one. */
typedef CbBlock *(*CbReplace)(const CbBlock *original, gconstpointer data);
CbBlock *cb_rewrite(const CbBlock *block, CbReplace replace, gconstpointer data);
/* A copy of `block` with a copy of `value` wherever it spells `name`. Consumes both. */
CbBlock *cb_substitute(CbBlock *block, const char *name, CbBlock *value);
