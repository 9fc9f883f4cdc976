/* The helpers that an exported program carries. They stand for built-ins, so they are not
 * translated, and what they need of C's library is no concern of the import. */
#pragma once

#include "blocks/import/parse/cb-unit.h"

/* The built-in that this function stands for, or NULL. */
const CbBuiltin *cb_exported_builtin(CXCursor function);
/* Of a top-level declaration or macro. */
gboolean cb_is_exported_helper(const CbUnit *unit, CXCursor declaration);
gboolean cb_is_inside_exported_helper(const CbUnit *unit, CbPlace place);
