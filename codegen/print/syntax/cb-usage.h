/* What one side of a program uses, and so what a file for that side must hold. */
#pragma once

#include "blocks/tree/cb-block.h"
#include "codegen/print/names/cb-spelling.h"

typedef struct CbUsage CbUsage;

CbUsage *cb_usage_new(const CbSpelling *spelling, CbSide side, gboolean for_run);
void cb_usage_free(CbUsage *usage);

/* Adds a function or a global, and all that it needs on this side. */
void cb_usage_add(CbUsage *usage, const CbBlock *block);

/* An export has no Data panel, and so no statement that shows something there. */
gboolean cb_usage_leaves_out(const CbUsage *usage, const CbBlock *block);
/* Whether a function, global or label was added, or is needed by something that was. */
gboolean cb_usage_has(const CbUsage *usage, const CbBlock *declaration);
/* Whether a variable is used for more than to be assigned to. */
gboolean cb_usage_reads(const CbUsage *usage, const CbBlock *variable);
/* FALSE if no block has a note or a name outside ASCII, which saves looking for them. */
gboolean cb_usage_may_have_remarks(const CbUsage *usage);
