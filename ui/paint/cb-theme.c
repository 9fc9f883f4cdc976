/* Every ink is worked out from one colour, so a teacher's own drawer suits every theme. */
#include "ui/paint/cb-theme.h"

#include <math.h>

#define WHITE 0xffffff
#define BLACK 0x000000
#define MAX_HUES 64

static const struct {
  CbColor usual, color_blind;
} fixed_hues[CB_HUE_DRAWERS] = {
    [CB_SPACE_UNKNOWN] = {0x8250c8, 0xaa4499}, [CB_SPACE_LOCAL] = {0xc8551b, 0xd55e00},
    [CB_SPACE_STATIC] = {0x54708f, 0x777777},  [CB_SPACE_HOST] = {0x54708f, 0x777777},
    [CB_SPACE_PINNED] = {0x54708f, 0x777777},  [CB_SPACE_SHARED] = {0xf0c000, 0xf0e442},
    [CB_SPACE_DYNAMIC] = {0xf0c000, 0xf0e442}, [CB_SPACE_CONSTANT] = {0xb040c0, 0xcc79a7},
    [CB_SPACE_SYMBOL] = {0x2a9d3a, 0x009e73},  [CB_SPACE_DEVICE] = {0x2a9d3a, 0x009e73},
    [CB_SPACE_MANAGED] = {0x0a9cb8, 0x56b4e9}, [CB_HUE_PLAIN] = {0x7d8590, 0x7d8590},
    [CB_HUE_NOTE] = {0xf5d000, 0xf0e442},
};

/* For the drawers in their order: hues that differ in lightness too. */
static const CbColor color_blind_drawers[] = {0x196c65, 0x76aaf2, 0x681472, 0xf0d20d, 0x086ce8,
                                              0xd8922a, 0xcdb9b4, 0x757535, 0x5337a8};

const CbCanvasColors *cb_theme_canvas(CbTheme theme) {
  static const CbCanvasColors colors[] = {
      {0xfafafb, 0xd9dbe0, 0x2b2f36, 0x0b5cff, 0xe01b24, 0xc88800, 0x00a86b},
      {0x1d1e22, 0x35373e, 0xe8eaee, 0x8fc2ff, 0xff6b63, 0xf8e45c, 0x57e389},
      {WHITE, 0xc0c0c0, BLACK, 0x0038d8, 0xc00000, 0x8a5a00, 0x006b3c},
      {BLACK, 0x484848, WHITE, 0x00e5ff, 0xff8080, 0xffff00, 0x00ff90},
  };
  return &colors[theme & (CB_THEME_DARK | CB_THEME_HIGH_CONTRAST)];
}

static double channel(CbColor color, int shift) { return (color >> shift & 0xff) / 255.0; }

void cb_color_use(cairo_t *cr, CbColor color, double alpha) {
  cairo_set_source_rgba(cr, channel(color, 16), channel(color, 8), channel(color, 0), alpha);
}

CbColor cb_color_mix(CbColor from, CbColor to, double amount) {
  CbColor mixed = 0;
  for (int shift = 0; shift <= 16; shift += 8) {
    double level = channel(from, shift) * (1 - amount) + channel(to, shift) * amount;
    mixed |= (CbColor)lround(255 * level) << shift;
  }
  return mixed;
}

static double linear(double level) {
  return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

static double luminance(CbColor color) {
  return 0.2126 * linear(channel(color, 16)) + 0.7152 * linear(channel(color, 8)) +
         0.0722 * linear(channel(color, 0));
}

double cb_color_contrast(CbColor a, CbColor b) {
  double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
  return MAX(ratio, 1 / ratio);
}

/* `color`, moved towards `end` until it stands out from `other`. */
static CbColor set_off(CbColor color, CbColor end, CbColor other, double contrast) {
  for (int step = 0; step < 40 && cb_color_contrast(color, other) < contrast; step++)
    color = cb_color_mix(color, end, 0.04);
  return color;
}

static double least_contrast(CbTheme theme) { return theme & CB_THEME_HIGH_CONTRAST ? 7 : 4.5; }

static CbInk solid_ink(CbTheme theme, CbColor base) {
  const CbCanvasColors *canvas = cb_theme_canvas(theme);
  if (theme & CB_THEME_DARK)
    base = cb_color_mix(base, canvas->ground, 0.14);
  gboolean is_bright = luminance(base) > 0.28;
  CbColor text = is_bright ? cb_color_mix(base, BLACK, 0.84) : WHITE;
  CbColor fill = set_off(base, is_bright ? WHITE : BLACK, text, least_contrast(theme));
  CbColor edge = cb_color_mix(fill, BLACK, theme & CB_THEME_DARK ? 0.4 : 0.24);
  return (CbInk){fill, theme & CB_THEME_HIGH_CONTRAST ? canvas->text : edge, text,
                 cb_color_mix(fill, is_bright ? WHITE : BLACK, is_bright ? 0.42 : 0.22)};
}

static CbInk tinted_ink(CbTheme theme, CbColor paper, CbColor base, double strength,
                        double edge_strength) {
  gboolean dark = luminance(paper) < 0.5;
  CbColor pen = dark ? WHITE : BLACK;
  /* Yellow tints white paper little, and dark paper much. */
  if (luminance(base) > 0.45)
    strength *= dark ? 0.75 : 1.7;
  if (theme & CB_THEME_HIGH_CONTRAST)
    strength *= 0.7;
  CbColor fill = cb_color_mix(paper, base, dark ? strength * 1.35 : strength);
  CbColor text =
      set_off(cb_color_mix(base, pen, dark ? 0.8 : 0.66), pen, fill, least_contrast(theme) + 1);
  CbColor edge = cb_color_mix(fill, cb_color_mix(base, pen, dark ? 0.25 : 0.12), edge_strength);
  return (CbInk){fill, theme & CB_THEME_HIGH_CONTRAST ? text : edge, text,
                 dark ? cb_color_mix(fill, BLACK, 0.45) : cb_color_mix(fill, base, 0.3)};
}

static CbColor base_color(CbTheme theme, CbHue hue) {
  gboolean color_blind = (theme & CB_THEME_COLOR_BLIND) != 0;
  if (hue < CB_HUE_DRAWERS)
    return color_blind ? fixed_hues[hue].color_blind : fixed_hues[hue].usual;
  guint index = hue - CB_HUE_DRAWERS;
  if (color_blind)
    return color_blind_drawers[index % G_N_ELEMENTS(color_blind_drawers)];
  return ((const CbDrawer *)cb_language_drawers()->pdata[index])->color;
}

static CbInk make_ink(CbTheme theme, CbHue hue, CbShade shade, gboolean muted) {
  CbColor base = base_color(theme, hue);
  if (muted)
    base = cb_color_mix(base, theme & CB_THEME_DARK ? 0x50535a : 0xc4c7cc, 0.78);
  if (shade == CB_SHADE_SOLID)
    return solid_ink(theme, base);
  if (shade == CB_SHADE_CARD)
    return tinted_ink(theme, theme & CB_THEME_DARK ? 0x1b1c20 : WHITE, base, 0.085,
                      hue == CB_HUE_NOTE ? 0.5 : 0.25);
  /* Values stay light in the dark, where dark ones would look like holes; only a little dimmer. */
  CbColor paper = !(theme & CB_THEME_DARK) ? WHITE : muted ? 0x2c2e33 : 0xe6e8ec;
  if (hue == CB_HUE_PLAIN)
    return tinted_ink(theme, paper, base, 0, 0.55);
  return tinted_ink(theme, paper, base, shade == CB_SHADE_LIGHT ? 0.17 : 0.33, 0.55);
}

const CbInk *cb_theme_ink(CbTheme theme, CbHue hue, CbShade shade, gboolean muted) {
  static struct {
    CbInk ink;
    gboolean is_made;
  } inks[CB_N_THEMES][MAX_HUES][CB_N_SHADES][2];
  __auto_type entry = &inks[theme][hue][shade][muted != FALSE];
  if (!entry->is_made)
    entry->ink = make_ink(theme, hue, shade, muted);
  entry->is_made = TRUE;
  return &entry->ink;
}

CbHue cb_drawer_hue(const CbDrawer *drawer) {
  guint index = 0;
  g_ptr_array_find((GPtrArray *)cb_language_drawers(), drawer, &index);
  return CB_HUE_DRAWERS + index % (MAX_HUES - CB_HUE_DRAWERS);
}
