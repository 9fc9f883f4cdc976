/* Colours, rules and labels for charts, in the widget's own style. */
#include "ui/window/timings/cb-plot.h"

#include <math.h>

void cb_plot_use_color(cairo_t *cr, GtkWidget *widget, const char *color, double alpha) {
  GdkRGBA rgba = {.alpha = 1};
  gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), color, &rgba);
  cairo_set_source_rgba(cr, rgba.red, rgba.green, rgba.blue, rgba.alpha * alpha);
}

void cb_plot_rule(cairo_t *cr, GtkWidget *widget, double x0, double y0, double x1, double y1) {
  cb_plot_use_color(cr, widget, CB_COLOR_TEXT, 0.15);
  cairo_rectangle(cr, round(x0), round(y0), round(x1 - x0) + 1, round(y1 - y0) + 1);
  cairo_fill(cr);
}

int cb_plot_text_width(GtkWidget *widget, const char *text) {
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  int width;
  pango_layout_get_pixel_size(layout, &width, NULL);
  return width;
}

void cb_plot_text(cairo_t *cr, GtkWidget *widget, const char *text, double x, double y,
                  double align) {
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
  int width, height;
  pango_layout_get_pixel_size(layout, &width, &height);
  cairo_move_to(cr, round(x - align * width), round(y - height / 2.0));
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}

double cb_plot_step(double range, double count) {
  double least = range / fmax(count, 1), power = pow(10, floor(log10(least)));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}
