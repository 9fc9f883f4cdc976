/* Why a loop cannot run in parallel. */
#pragma once

#include "blocks/check/cb-diagnostic.h"

typedef enum {
  CB_OBJECTION_UNSUPPORTED, /* a kernel cannot do it */
  CB_OBJECTION_DEPENDENCE,  /* one iteration is known to need another */
  CB_OBJECTION_DOUBT,       /* it may be fine, but that cannot be proved */
} CbObjectionKind;

typedef struct {
  CbObjectionKind kind;
  const CbBlock *block, *other; /* `other` may be NULL */
  char *reason;                 /* lower case, no full stop */
} CbObjection;

CbObjection *cb_objection_new(CbObjectionKind kind, const CbBlock *block, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
void cb_objection_free(CbObjection *objection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbObjection, cb_objection_free)

/* As an error on a parallel loop that the user placed. */
void cb_objection_report(const CbObjection *objection, CbDiagnostics *diagnostics);

#define CB_REFUSE(block, ...) cb_objection_new(CB_OBJECTION_UNSUPPORTED, block, __VA_ARGS__)
