/* Images of shapes that have been painted before. A program repeats few sizes of block, and copying
 * pixels is several times quicker than filling and stroking curves. For one thread only. */
#pragma once

#include <cairo.h>

#include "ui/paint/cb-rect.h"

/* Whether `cr` paints pixels, and whole coordinates fall on whole pixels. */
gboolean cb_stickers_suit(cairo_t *cr);
/* Pastes the image that `key` stands for over `rect`, and returns NULL. If there is none yet, it
 * returns a context to paint it with, in the coordinates of `cr`: destroy that, and call again. */
cairo_t *cb_sticker_paste(cairo_t *cr, guint64 key, CbRect rect);
