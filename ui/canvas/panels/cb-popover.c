/* A popover outlives its closing, as a menu's action runs only after that. */
#include "ui/canvas/panels/cb-popover.h"

#include "ui/common/cb-signals.h"

#define KEY "cb-popover"

void cb_popover_show(GtkWidget *popover, GtkWidget *parent, CbRect rect, GtkPositionType side) {
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(parent));
  g_object_set_data_full(G_OBJECT(parent), KEY, popover, (GDestroyNotify)gtk_widget_unparent);
  gtk_widget_set_parent(popover, parent);
  gtk_popover_set_pointing_to(
      GTK_POPOVER(popover),
      &(GdkRectangle){rect.x, rect.y, MAX(rect.width, 1), MAX(rect.height, 1)});
  gtk_popover_set_position(GTK_POPOVER(popover), side);
  if (focus != NULL)
    CB_CONNECT(popover, "closed", gtk_widget_grab_focus, focus);
  gtk_popover_popup(GTK_POPOVER(popover));
}

void cb_popover_dismiss(GtkWidget *parent) { g_object_set_data(G_OBJECT(parent), KEY, NULL); }
