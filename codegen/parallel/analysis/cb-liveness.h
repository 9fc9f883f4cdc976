/* Whether the value that a variable holds at some point is ever looked at. */
#pragma once

#include "codegen/parallel/analysis/cb-facts.h"

/* What running some statements does with the value that a variable had before them. */
typedef enum {
  CB_FATE_OPEN,     /* they never read it, and it may outlive them */
  CB_FATE_READ,     /* they may read it */
  CB_FATE_REPLACED, /* they always replace it, unread */
} CbFate;

CbFate cb_fate_in(const CbFacts *facts, const CbSlot *statements, const CbBlock *variable);
gboolean cb_is_live_after(const CbFacts *facts, const CbBlock *statement, const CbBlock *variable);
