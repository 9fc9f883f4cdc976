/* The colours of the canvas. */
#pragma once

#include "blocks/tree/cb-block.h"

/* They combine; none is the light theme. */
typedef enum {
  CB_THEME_LIGHT = 0,
  CB_THEME_DARK = 1 << 0,
  CB_THEME_HIGH_CONTRAST = 1 << 1,
  CB_THEME_COLOR_BLIND = 1 << 2,
} CbTheme;
