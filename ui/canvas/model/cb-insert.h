/* Putting new blocks where the cursor is, however they came: typed, pasted or picked. */
#pragma once

#include "ui/canvas/model/cb-catalog.h"

typedef enum {
  CB_INSERT_AT,     /* over a value, or on the next line */
  CB_INSERT_BEFORE, /* on the line above */
  CB_INSERT_AFTER,  /* below the line and all that it holds; a value comes loose */
} CbInsertMode;

/* Where a new block would stand. It has no parent when the cursor is nowhere. */
CbPosition cb_insert_find_position(CbBoard *board, CbInsertMode mode);

/* Each is one whole change. The cursor goes on to the first empty socket, or to the last new line.
 * What has no place at the cursor goes to the globals, or comes loose. */
gboolean cb_insert_clip(CbBoard *board, const CbBlock *clip, CbInsertMode mode);
gboolean cb_insert_offer(CbBoard *board, const CbOffer *offer, CbInsertMode mode);

/* The cursor that follows `block`, which has just been put in place. */
CbCursor cb_insert_find_cursor(const CbBlock *block);
