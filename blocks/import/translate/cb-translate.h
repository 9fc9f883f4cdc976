/* From the parser's tree to core blocks that mean the same. */
#pragma once

#include "blocks/import/parse/cb-unit.h"

/* Adds to the unit's diagnostics whatever blocks cannot express; the result is then incomplete. */
CbBlock *cb_translate(CbUnit *unit);
