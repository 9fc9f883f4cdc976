/* Text that is shaped once and drawn many times, at any zoom. For one thread only. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef enum {
  CB_FONT_WORD,   /* a block's own words */
  CB_FONT_VALUE,  /* names, numbers and the user's text */
  CB_FONT_SYMBOL, /* operators */
  CB_FONT_SMALL,
  CB_N_FONTS,
} CbFont;

typedef struct {
  int width, height;
  GArray *runs;
} CbText;

/* `string` is interned. Long text wraps, and endless text is cut short. Never freed. */
const CbText *cb_text_get(const char *string, CbFont font);
/* With the current source, from its top left corner. */
void cb_text_draw(const CbText *text, cairo_t *cr, double x, double y);
