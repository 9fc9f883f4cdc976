/* Calls and launches follow the parameters of their function. */
#pragma once

#include "blocks/edit/cb-document.h"

/* A function's parameters as they were before a change. */
typedef struct CbSignature CbSignature;

CbSignature *cb_signature_new(const CbBlock *function);
void cb_signature_free(CbSignature *signature);
/* Adds, removes and reorders arguments as the parameters of `function` have been since. */
void cb_signature_update_calls(const CbSignature *before, CbDocument *document,
                               const CbBlock *function);
