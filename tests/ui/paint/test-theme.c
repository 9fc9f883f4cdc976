/* Colours stay legible, and apart for every kind of colour vision. */
#include <math.h>

#include "tests/support/cb-test.h"
#include "ui/paint/cb-theme.h"

static guint count_hues(void) { return CB_HUE_DRAWERS + cb_language_drawers()->len; }

CB_LOOP_TEST(all_text_meets_the_contrast_of_wcag, CB_N_THEMES) {
  double least = _i & CB_THEME_HIGH_CONTRAST ? 7 : 4.5;
  for (guint hue = 0; hue < count_hues(); hue++) {
    for (guint shade = 0; shade < 2 * CB_N_SHADES; shade++) {
      const CbInk *ink = cb_theme_ink(_i, hue, shade / 2, shade % 2);
      ck_assert_msg(cb_color_contrast(ink->text, ink->fill) >= least, "hue %u, shade %u", hue,
                    shade);
      ck_assert_msg(shade / 2 != CB_SHADE_SOLID ||
                        cb_color_contrast(ink->text, ink->inset) >= least,
                    "field of hue %u", hue);
    }
  }
}

/* Machado, Oliveira and Fernandes (2009), at full severity: protanopia, deuteranopia, tritanopia.
 */
static const double visions[][3][3] = {
    {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
    {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
    {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
};

static double see(CbColor color, const double weights[3]) {
  double light = 0;
  for (int i = 0; i < 3; i++)
    light += weights[i] * pow((color >> (16 - 8 * i) & 0xff) / 255.0, 2.2);
  return 255 * pow(CLAMP(light, 0, 1), 1 / 2.2);
}

CB_LOOP_TEST(the_colour_blind_drawers_differ_to_a_dichromat, G_N_ELEMENTS(visions)) {
  for (guint a = CB_HUE_DRAWERS; a < count_hues(); a++) {
    for (guint b = CB_HUE_DRAWERS; b < a; b++) {
      double squares = 0;
      for (int i = 0; i < 3; i++)
        squares += pow(see(cb_theme_ink(CB_THEME_COLOR_BLIND, a, CB_SHADE_SOLID, FALSE)->fill,
                           visions[_i][i]) -
                           see(cb_theme_ink(CB_THEME_COLOR_BLIND, b, CB_SHADE_SOLID, FALSE)->fill,
                               visions[_i][i]),
                       2);
      ck_assert_msg(sqrt(squares) > 36, "drawers %u and %u are %.0f apart", a - CB_HUE_DRAWERS,
                    b - CB_HUE_DRAWERS, sqrt(squares));
    }
  }
}
