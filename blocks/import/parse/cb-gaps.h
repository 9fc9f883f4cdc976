/* Makes a handout parse, by editing the gaps that it leaves for the student. */
#pragma once

#include "blocks/import/parse/cb-unit.h"

/* The prelude defines both. The first is a 0, which fits most places; the second fits any type. */
#define CB_GAP "CB_GAP"
#define CB_GAP_OF_ANY_TYPE "cb_gap"

/* Whether it changed the text. No line moves, and the source's tokens are stale afterwards. */
gboolean cb_gaps_repair(CbUnit *unit, const CbParseError *error);
