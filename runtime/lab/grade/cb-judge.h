/* Whether a trial passed its test, and if not, why. */
#pragma once

#include "runtime/lab/cb-lab.h"

typedef struct {
  gboolean passed;
  char *message;   /* in sentences; "" when it passed */
  char *gist;      /* the same with nothing of the test's sizes, data or output */
  CbBlockId block; /* to look at, or 0 */
} CbVerdict;

void cb_verdict_clear(CbVerdict *verdict);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbVerdict, cb_verdict_clear)

/* `program` is what ran, before it was wired. */
CbVerdict cb_judge(const CbLab *lab, const CbLabTest *test, const CbBlock *program,
                   const CbReport *report);
/* Fails for the first error, and passes if there is none. */
CbVerdict cb_judge_diagnostics(const CbDiagnostics *diagnostics, const CbBlock *program);
