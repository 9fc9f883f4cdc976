/* The block language: the built-in spec, plus the block files that a teacher has added.
 * It loads itself on first use, and may be read from any thread. */
#pragma once

#include "blocks/language/cb-genus.h"

/* NULL when there is no such genus. */
const CbGenus *cb_language_find(const char *name);
/* For names that our own code relies on. */
const CbGenus *cb_language_get(const char *name);
/* Of CbGenus and of CbDrawer, in the spec's order. */
const GPtrArray *cb_language_genera(void);
const GPtrArray *cb_language_drawers(void);

/* The formula of the library function `name`, or NULL. For an instance of a generic one, such as
 * cb_fill_float of cb_fill_$T, `type` receives the type's name; otherwise NULL. */
const char *cb_language_find_function(const char *name, const char **type);

/* These add blocks, and belong before other threads start. A bad file adds nothing. */
gboolean cb_language_add_text(const char *name, GBytes *xml, GError **error);
gboolean cb_language_add_file(const char *path, GError **error);
/* Every .xml in cublocks/blocks under the XDG data folders, and in $CUBLOCKS_BLOCKS. */
gboolean cb_language_add_installed(GError **error);
