/* From a composite block to what the spec says that it stands for, and back. */
#pragma once

#include "blocks/tree/cb-names.h"

/* One step of expansion of a checked block whose genus has expansions. It consumes `block`, which
 * has no parent, and gives a value, or for a command a loose block of statements. `names` supplies
 * the names of the expansion's own variables. */
CbBlock *cb_expand(CbBlock *block, CbNames *names);

/* The library function `name`, such as cb_fill_float, as a new function block; NULL if unknown. */
CbBlock *cb_expand_function(const char *name);

/* Whether the formulas of an added genus, or of an added library function, are well formed. */
gboolean cb_expand_check_genus(const CbGenus *genus, GError **error);
gboolean cb_expand_check_function(const char *name, const char *formula, GError **error);

/* Replaces code inside `root` by the composite blocks that stand for it: the global index, the
 * counting loop, atomics, and so on. In a checked tree, calls to the user's functions stay. */
void cb_fold(CbBlock *root);
