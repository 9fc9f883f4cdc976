/* A library is an ordinary program whose functions are copied into others, each with all that it
 * needs. So a program never depends on a library file. */
#pragma once

#include "blocks/edit/cb-document.h"

/* Where the user's own library is, or would be. */
char *cb_library_get_user_path(void);
/* Adds `function` to the library file at `path`, in place of an older one of that name. */
gboolean cb_library_keep(const char *path, const CbBlock *function, GError **error);
/* Copies `function`, of another program, into the open change of `document`, and returns its name
 * there. What the document already has is reused; what only has the same name is told apart. */
const char *cb_library_use(CbDocument *document, const CbBlock *function);
