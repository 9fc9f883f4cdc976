/* What the timeline and the sweep's chart both draw with. */
#pragma once

#include <gtk/gtk.h>

/* Colours that style.css defines. */
#define CB_COLOR_KERNEL "kernel_color"
#define CB_COLOR_COPY "copy_color"
#define CB_COLOR_TEXT "view_fg_color"
#define CB_COLOR_ON_BAR "view_bg_color"

void cb_plot_use_color(cairo_t *cr, GtkWidget *widget, const char *color, double alpha);
/* A faint line of the grid, from one point to another. */
void cb_plot_rule(cairo_t *cr, GtkWidget *widget, double x0, double y0, double x1, double y1);
int cb_plot_text_width(GtkWidget *widget, const char *text);
/* Small text, centred on `y`. `align` is 0 for text that starts at `x`, and 1 for text that ends.
 */
void cb_plot_text(cairo_t *cr, GtkWidget *widget, const char *text, double x, double y,
                  double align);
/* 1, 2 or 5 times a power of ten, so that at most `count` steps cover `range`. */
double cb_plot_step(double range, double count);
