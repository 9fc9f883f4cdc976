/* What the host's statements do to one array, under any of its names. */
#pragma once

#include "codegen/parallel/analysis/cb-facts.h"

/* In rising order of what they mean for a copy on the device. */
typedef enum {
  CB_TOUCH_NONE,
  CB_TOUCH_READ,
  CB_TOUCH_WRITE,
  CB_TOUCH_MOVE, /* the name may come to mean other memory */
} CbTouch;

/* The most that `block`, and what it calls, does to `array`. Swap blocks aside. */
CbTouch cb_touch_of(const CbFacts *facts, const CbBlock *block, const CbBlock *array);
/* Whether nothing can have been stored in `array` when `statement` starts. */
gboolean cb_is_blank_before(const CbFacts *facts, const CbBlock *statement, const CbBlock *array);
/* Whether anything may look at `array` once `statement` is over. */
gboolean cb_is_needed_after(const CbFacts *facts, const CbBlock *statement, const CbBlock *array);
