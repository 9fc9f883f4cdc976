/* The smallest reversible change. Each step is its own inverse: it trades what it holds for what
 * the tree holds, so undo and redo are one operation and both are exact. */
#pragma once

#include "blocks/tree/cb-block.h"

typedef enum {
  CB_STEP_MOVE,     /* `count` blocks, from `from` to `to` */
  CB_STEP_EXCHANGE, /* the blocks at `from` and `to` */
  CB_STEP_FIELD,
  CB_STEP_NOTE,
  CB_STEP_FLAG,
  CB_STEP_PLACE,
} CbStepKind;

typedef struct {
  CbStepKind kind;
  CbBlock *holder; /* owned, or NULL: a loose block where blocks outside the program wait */
  union {
    struct {
      CbPosition from, to;
      guint count;
    };
    struct {
      CbBlock *block;
      const char *text;
      guint slot;
      CbBlockFlags flag;
      gint32 x, y;
    };
  };
} CbStep;

static inline gboolean cb_step_moves_blocks(const CbStep *step) {
  return step->kind == CB_STEP_MOVE || step->kind == CB_STEP_EXCHANGE;
}

void cb_step_toggle(CbStep *step);
/* Whether it can change the generated code. */
gboolean cb_step_has_meaning(const CbStep *step);
/* Why the step, which has just been made, may not stand; or NULL. */
char *cb_step_find_objection(const CbStep *step);
/* Of CbStep, which it owns. */
GArray *cb_steps_new(void);
