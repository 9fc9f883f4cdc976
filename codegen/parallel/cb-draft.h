/* A copy of the document while the passes work on it. They expect what the compiler gives them, a
 * checked program with no loose or disabled block, so those are set aside and put back afterwards.
 */
#pragma once

#include "blocks/check/cb-diagnostic.h"
#include "codegen/parallel/analysis/cb-facts.h"

typedef struct {
  CbFacts *facts;
  GHashTable *aside; /* from an id, which a stand-in has meanwhile, to its block */
} CbDraft;

/* Fails when `program` has errors. */
CbDraft *cb_draft_open(CbBlock *program, GError **error);
/* Makes the program a document again, with an id of its own for every block. */
void cb_draft_close(CbDraft *draft);
void cb_draft_free(CbDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbDraft, cb_draft_free)

/* Sets `error` from the first error among `diagnostics`, and returns FALSE. */
gboolean cb_draft_refuse(const CbDiagnostics *diagnostics, GError **error);
