/* Invents names that nothing in a program has. */
#pragma once

#include "blocks/tree/cb-block.h"

typedef struct CbNames CbNames;

CbNames *cb_names_new(const CbBlock *root);
void cb_names_free(CbNames *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbNames, cb_names_free)

/* `wish`, or else `wish` with a number added. The result is interned, and taken from then on. */
const char *cb_names_fresh(CbNames *names, const char *wish);
/* Letters of any script, digits and underscores, with no digit first. */
gboolean cb_name_is_valid(const char *name);
