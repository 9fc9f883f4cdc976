/* Puts the editor, the code and the panels in their panes, at the sizes that they last had. */
#include "ui/window/cb-window-private.h"
#include "ui/window/code/cb-code-pane.h"
#include "ui/window/session/cb-preferences.h"

/* The most of the window that a remembered pane may take; the screen may be smaller now. */
#define MAX_SHARE 0.45

static GtkOrientation orientation_of(GtkPaned *paned) {
  return gtk_orientable_get_orientation(GTK_ORIENTABLE(paned));
}

static void request_end_size(GtkPaned *paned, int size) {
  gboolean across = orientation_of(paned) == GTK_ORIENTATION_HORIZONTAL;
  g_object_set(gtk_paned_get_end_child(paned), across ? "width-request" : "height-request", size,
               NULL);
}

static gboolean free_the_handle(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                                gpointer frames_left) {
  GtkPaned *paned = GTK_PANED(widget);
  if ((*(int *)frames_left)-- > 0)
    return G_SOURCE_CONTINUE;
  gtk_paned_set_position(paned, gtk_paned_get_position(paned));
  request_end_size(paned, -1);
  return G_SOURCE_REMOVE;
}

/* A paned is told only the size of its start, which is unknown before the first layout. So its end
 * asks for its size for one frame, and the position that comes of it is kept. */
static void restore_end_size(CbWindow *self, GtkPaned *paned, const char *key) {
  int width, height;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  int whole = MAX(gtk_widget_get_size(GTK_WIDGET(self), orientation_of(paned)),
                  orientation_of(paned) == GTK_ORIENTATION_HORIZONTAL ? width : height);
  gtk_paned_set_position(paned, -1);
  request_end_size(paned, MIN(g_settings_get_int(cb_preferences(), key), whole * MAX_SHARE));
  gtk_widget_add_tick_callback(GTK_WIDGET(paned), free_the_handle,
                               g_memdup2(&(int){1}, sizeof(int)), g_free);
}

static void remember_end_size(GtkPaned *paned, const char *key) {
  int size = gtk_widget_get_size(gtk_paned_get_end_child(paned), orientation_of(paned));
  if (size > 0)
    g_settings_set_int(cb_preferences(), key, size);
}

/* Closed panels keep the height that they had until the next layout. */
static void on_panels_toggled(CbWindow *self) {
  if (cb_panels_is_open(self->panels)) {
    restore_end_size(self, self->rows, "panel-height");
    return;
  }
  remember_end_size(self->rows, "panel-height");
  request_end_size(self->rows, -1);
  gtk_paned_set_position(self->rows, -1);
}

static void on_code_mapped(CbWindow *self) { restore_end_size(self, self->columns, "code-width"); }
static void on_code_unmapped(CbWindow *self) { remember_end_size(self->columns, "code-width"); }

void cb_window_remember_layout(CbWindow *self) {
  int width, height, palette;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  g_object_get(self->editor, "palette-width", &palette, NULL);
  g_settings_set(cb_preferences(), "window-size", "(ii)", width, height);
  g_settings_set_boolean(cb_preferences(), "maximized", gtk_window_is_maximized(GTK_WINDOW(self)));
  g_settings_set_int(cb_preferences(), "palette-width", palette);
  cb_panels_set_open(self->panels, FALSE);
}

static void restore_window_size(CbWindow *self) {
  int width, height, palette = g_settings_get_int(cb_preferences(), "palette-width");
  g_settings_get(cb_preferences(), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size(GTK_WINDOW(self), width, height);
  if (g_settings_get_boolean(cb_preferences(), "maximized"))
    gtk_window_maximize(GTK_WINDOW(self));
  if (palette > 0)
    g_object_set(self->editor, "palette-width", palette, NULL);
}

static void toggle_panels(CbWindow *self) {
  cb_panels_set_open(self->panels, !cb_panels_is_open(self->panels));
}

static void show_panel(CbWindow *self, GVariant *name) {
  cb_panels_show(self->panels, g_variant_get_string(name, NULL));
  cb_panels_focus(self->panels);
}

static void show_block(CbWindow *self, GVariant *block) {
  cb_session_show_block(self->session, g_variant_get_uint32(block));
  gtk_widget_grab_focus(GTK_WIDGET(self->editor));
}

/* The editor has a property of the key's name. */
static void follow_preference(CbWindow *self, const char *key) {
  g_settings_bind(cb_preferences(), key, self->editor, key, G_SETTINGS_BIND_GET);
  g_autoptr(GAction) action = g_settings_create_action(cb_preferences(), key);
  g_action_map_add_action(G_ACTION_MAP(self), action);
}

/* Beside a lesson, showing the code is a matter of room, and no preference. */
static void on_code_toggled(CbWindow *self) {
  if (gtk_paned_get_end_child(self->sides) == NULL)
    g_settings_set_boolean(cb_preferences(), "show-code",
                           gtk_widget_get_visible(gtk_paned_get_end_child(self->columns)));
}

static void add_code_action(CbWindow *self, GtkWidget *code) {
  g_settings_bind(cb_preferences(), "show-code", code, "visible", G_SETTINGS_BIND_GET);
  CB_CONNECT(code, "notify::visible", on_code_toggled, self);
  g_autoptr(GPropertyAction) action = g_property_action_new("show-code", code, "visible");
  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(action));
}

void cb_window_init_panes(CbWindow *self) {
  GtkWidget *code = cb_code_pane_new(self->session);
  self->panels = CB_PANELS(cb_panels_new(self->runner));
  self->debugger = cb_inspect_add_panels(self->panels, self->runner);
  gtk_paned_set_start_child(self->columns, GTK_WIDGET(self->editor));
  gtk_paned_set_end_child(self->columns, code);
  gtk_paned_set_end_child(self->rows, GTK_WIDGET(self->panels));
  restore_window_size(self);
  CB_CONNECT(code, "map", on_code_mapped, self);
  CB_CONNECT(code, "unmap", on_code_unmapped, self);
  CB_CONNECT(self->panels, "toggled", on_panels_toggled, self);

  add_code_action(self, code);
  follow_preference(self, "show-minimap");
  follow_preference(self, "color-blind");
  CB_WINDOW_ADD_ACTION(self, "toggle-panels", NULL, toggle_panels);
  CB_WINDOW_ADD_ACTION(self, "panel", "s", show_panel);
  CB_WINDOW_ADD_ACTION(self, "show-block", "u", show_block);
}
