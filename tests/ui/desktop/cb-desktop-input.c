/* Real pointer and key events, sent by xdotool. */
#include <gdk/x11/gdkx.h>

#include "tests/ui/desktop/cb-desktop.h"

/* GTK merges motion events, so a drag is sent in steps that are each handled before the next. */
#define DRAG_STEPS 3

CbScreenPoint cb_desktop_point(GtkWidget *widget, double x, double y) {
  GtkNative *native = gtk_widget_get_native(widget);
  graphene_point_t inside;
  ck_assert(
      gtk_widget_compute_point(widget, GTK_WIDGET(native), &GRAPHENE_POINT_INIT(x, y), &inside));
  double left, top;
  gtk_native_get_surface_transform(native, &left, &top);

  GdkSurface *surface = gtk_native_get_surface(native);
  Display *display = GDK_SURFACE_XDISPLAY(surface);
  CbScreenPoint point;
  Window child;
  XTranslateCoordinates(display, GDK_SURFACE_XID(surface), DefaultRootWindow(display),
                        (int)(left + inside.x), (int)(top + inside.y), &point.x, &point.y, &child);
  return point;
}

CbScreenPoint cb_desktop_middle(GtkWidget *widget) {
  return cb_desktop_point(widget, gtk_widget_get_width(widget) / 2.0,
                          gtk_widget_get_height(widget) / 2.0);
}

static void deliver(const char *const *argv) {
  g_autoptr(CbTestRun) run = cb_test_run(argv);
  ck_assert_msg(run->status == 0, "xdotool %s: %s", argv[1], run->err);
  cb_desktop_settle();
}

void cb_desktop_send(const char *format, ...) {
  g_autoptr(GString) command = g_string_new("xdotool ");
  va_list arguments;
  va_start(arguments, format);
  g_string_append_vprintf(command, format, arguments);
  va_end(arguments);
  g_auto(GStrv) argv = g_strsplit(command->str, " ", -1);
  deliver((const char *const *)argv);
}

void cb_desktop_move(CbScreenPoint point) { cb_desktop_send("mousemove %d %d", point.x, point.y); }

static void click(CbScreenPoint point, int button, int count) {
  cb_desktop_move(point);
  cb_desktop_send("click --repeat %d --delay 1 %d", count, button);
}

void cb_desktop_click(CbScreenPoint point) { click(point, GDK_BUTTON_PRIMARY, 1); }
void cb_desktop_double_click(CbScreenPoint point) { click(point, GDK_BUTTON_PRIMARY, 2); }
void cb_desktop_right_click(CbScreenPoint point) { click(point, GDK_BUTTON_SECONDARY, 1); }

void cb_desktop_click_on(const char *text) {
  CB_WAIT_UNTIL(cb_desktop_find(text) != NULL);
  cb_desktop_settle();
  cb_desktop_click(cb_desktop_middle(cb_desktop_find(text)));
}

void cb_desktop_drag_begin(CbScreenPoint from, CbScreenPoint to) {
  cb_desktop_move(from);
  cb_desktop_send("mousedown 1");
  for (int step = 1; step <= DRAG_STEPS; step++)
    cb_desktop_move((CbScreenPoint){from.x + (to.x - from.x) * step / DRAG_STEPS,
                                    from.y + (to.y - from.y) * step / DRAG_STEPS});
}

void cb_desktop_drop(void) { cb_desktop_send("mouseup 1"); }

void cb_desktop_drag(CbScreenPoint from, CbScreenPoint to) {
  cb_desktop_drag_begin(from, to);
  cb_desktop_drop();
}

/* One at a time, since a key may move the focus that the next one needs. */
void cb_desktop_keys(const char *keys) {
  g_auto(GStrv) names = g_strsplit(keys, " ", -1);
  for (char **name = names; *name != NULL; name++)
    cb_desktop_send("key --delay 1 %s", *name);
}

void cb_desktop_type(const char *text) {
  deliver((const char *const[]){"xdotool", "type", "--delay", "1", "--", text, NULL});
}
