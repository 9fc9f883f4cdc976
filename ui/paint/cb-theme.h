/* The colours of the canvas. A block's hue comes from its drawer, or from the memory that it names;
 * a theme turns each hue into inks that stay legible. */
#pragma once

#include <cairo.h>

#include "blocks/tree/cb-block.h"

/* They combine; none is the light theme. */
typedef enum {
  CB_THEME_LIGHT = 0,
  CB_THEME_DARK = 1 << 0,
  CB_THEME_HIGH_CONTRAST = 1 << 1,
  CB_THEME_COLOR_BLIND = 1 << 2,
} CbTheme;

#define CB_N_THEMES 8

typedef guint32 CbColor; /* 0xRRGGBB */

/* The memory spaces are hues too, by their numbers. The drawers follow. */
typedef enum { CB_HUE_PLAIN = CB_N_SPACES, CB_HUE_NOTE, CB_HUE_DRAWERS } CbHue;

typedef enum {
  CB_SHADE_SOLID, /* a statement */
  CB_SHADE_LIGHT, /* a value */
  CB_SHADE_DEEP,  /* a value inside a light one of its hue */
  CB_SHADE_CARD,  /* behind a whole function */
  CB_N_SHADES,
} CbShade;

typedef struct {
  CbColor fill, edge, text;
  CbColor inset; /* the ground of a field or a hole */
} CbInk;

typedef struct {
  CbColor ground, dots, text, selection, error, warning, current;
} CbCanvasColors;

CbHue cb_drawer_hue(const CbDrawer *drawer);
/* `muted` is for blocks that generate nothing. */
const CbInk *cb_theme_ink(CbTheme theme, CbHue hue, CbShade shade, gboolean muted);
const CbCanvasColors *cb_theme_canvas(CbTheme theme);

/* From `from` at 0 to `to` at 1. */
CbColor cb_color_mix(CbColor from, CbColor to, double amount);
/* WCAG's ratio, from 1 to 21. */
double cb_color_contrast(CbColor a, CbColor b);
void cb_color_use(cairo_t *cr, CbColor color, double alpha);
