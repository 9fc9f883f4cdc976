/* The keyboard's place among the blocks. Up and down visit the rows that C would give lines to,
 * the feet of loops among them; left and right visit every field and value. */
#pragma once

#include "ui/paint/cb-scene.h"

typedef struct {
  CbBlockId block; /* 0 for nowhere */
  int slot;        /* as cb_box_stands_for() has it */
} CbCursor;

static inline CbCursor cb_cursor_on(const CbBlock *block) {
  return (CbCursor){block != NULL ? block->id : 0, -1};
}

/* Where a click on `box` puts it. */
CbCursor cb_cursor_at(const CbBox *box);
CbSpot cb_cursor_find(CbCursor cursor, const CbScene *scene);

typedef enum {
  CB_STRIDE_PART,
  CB_STRIDE_HOLE, /* within one stack */
  CB_STRIDE_ROW,
  CB_STRIDE_STACK,
} CbStride;

/* Returns FALSE, and stays, at either end. */
gboolean cb_cursor_step(CbCursor *cursor, const CbScene *scene, CbStride stride, gboolean forwards);
/* Where a line typed at that slot of `block` goes: into the stack that follows, or after its line.
 * The position has no parent when there is no such place. */
CbPosition cb_cursor_next_line(const CbBlock *block, int slot);
