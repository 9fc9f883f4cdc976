/* A clip is blocks on their way somewhere: on the clipboard, or in the trash. It is a program, of
 * hats and loose stacks, so the file format carries it between windows. */
#pragma once

#include "blocks/tree/cb-block.h"

#define CB_CLIP_MIME_TYPE "application/x-cublocks"

/* New, unlocked copies of `blocks`. Statements join into one stack. */
CbBlock *cb_clip_new(const GPtrArray *blocks);
/* NULL unless it is one block, with what that holds. */
CbBlock *cb_clip_get_only_block(const CbBlock *clip);
/* As formulas, for other programs to paste. */
char *cb_clip_write_text(const CbBlock *clip);
/* From text that the user typed or pasted: statements, a value, or whole functions. */
CbBlock *cb_clip_parse(const char *text, GError **error);
/* A copy of a block of any kind for the user to keep: new ids, no locks, no lab's tags. */
CbBlock *cb_block_duplicate(const CbBlock *block);
