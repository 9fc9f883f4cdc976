/* Blocks typed as they read on the canvas: "for k from 0 below n", "int i = global index x".
 * The grammar is the labels themselves, so it is in the user's language and knows a teacher's
 * blocks. */
#pragma once

#include "blocks/tree/cb-block.h"

/* A clip, from one line that is a phrase, a formula or CUDA's own spelling of one. The body of a
 * block may be left for later. */
CbBlock *cb_phrase_parse(const char *typed, GError **error);
/* The first line of `block`, in the most readable form that parses back to it. */
char *cb_phrase_write(const CbBlock *block);
