/* The list is filled whenever it comes into view, so that its ticks are up to date. */
#include "ui/lesson/cb-lesson-list.h"

#include <glib/gi18n.h>

#include "runtime/lab/cb-shelf.h"
#include "ui/common/cb-widgets.h"

static GtkWidget *lesson_row_new(const CbLesson *lesson, guint number) {
  g_autofree char *title = g_strdup_printf("%u. %s", number, lesson->lab->title);
  GtkWidget *row = cb_row_new(title, NULL);
  g_object_set(row, "activatable", TRUE, "tooltip-text", lesson->lab->summary, "action-target",
               g_variant_new_bytestring(lesson->path), "action-name", "win.open-file", NULL);
  if (cb_shelf_is_passed(lesson->lab->id)) {
    GtkWidget *tick = g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic",
                                   "tooltip-text", _("Passed"), NULL);
    gtk_widget_add_css_class(tick, "success");
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), tick);
  }
  return row;
}

static void fill(GtkListBox *list) {
  cb_list_box_clear(list);
  for (guint i = 0; i < cb_lessons()->len; i++)
    gtk_list_box_append(list, lesson_row_new(cb_lessons()->pdata[i], i + 1));
}

GtkWidget *cb_lesson_list_new(void) {
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class(list, "boxed-list");
  g_signal_connect(list, "map", G_CALLBACK(fill), NULL);
  GtkWidget *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _("Lessons"), NULL);
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), list);
  return group;
}
