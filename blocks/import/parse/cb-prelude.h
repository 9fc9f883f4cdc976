/* The text that stands in for the system's and the toolkit's headers. */
#pragma once

#include "blocks/import/parse/cb-unit.h"

#define CB_PRELUDE_PATH CB_PRELUDE_FOLDER "/prelude.h"

/* What every file gets: the language's built-ins but for the `hidden` names, and what the importer
 * lowers to them. */
void cb_prelude_write(GString *text, gboolean is_c, GHashTable *hidden);
/* A file of blocks/import/prelude. */
void cb_prelude_append_part(GString *text, const char *name);
