/* The list is filled whenever it comes into view, so that its ticks are up to date. */
#include "ui/lesson/cb-lesson-list.h"

#include <glib/gi18n.h>

#include "runtime/lab/cb-shelf.h"
#include "ui/common/cb-widgets.h"

static GtkWidget *lesson_row_new(const CbLesson *lesson, guint number) {
  g_autofree char *title = g_strdup_printf("%u. %s", number, cb_lab_words(lesson->lab->title));
  GtkWidget *row = cb_row_new(title, NULL);
  g_object_set(row, "activatable", TRUE, "tooltip-text", cb_lab_words(lesson->lab->summary),
               "action-target", g_variant_new_bytestring(lesson->path), "action-name",
               "win.open-file", NULL);
  if (cb_shelf_is_passed(lesson->lab->id)) {
    GtkWidget *tick = g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic",
                                   "tooltip-text", _("Passed"), NULL);
    gtk_widget_add_css_class(tick, "success");
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), tick);
  }
  return row;
}

/* The first lesson that is still to pass, over all of them. */
static void fill(GtkListBox *list) {
  cb_list_box_clear(list);
  AdwExpanderRow *all = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _("All Lessons"), NULL);
  guint n_passed = 0;
  for (guint i = 0; i < cb_lessons()->len; i++) {
    const CbLesson *lesson = cb_lessons()->pdata[i];
    adw_expander_row_add_row(all, lesson_row_new(lesson, i + 1));
    if (cb_shelf_is_passed(lesson->lab->id))
      n_passed++;
    else if (n_passed == i)
      gtk_list_box_append(list, lesson_row_new(lesson, i + 1));
  }
  g_autofree char *progress = g_strdup_printf(_("%u of %u passed"), n_passed, cb_lessons()->len);
  adw_expander_row_set_subtitle(all, progress);
  gtk_list_box_append(list, GTK_WIDGET(all));
}

GtkWidget *cb_lesson_list_new(void) {
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_widget_add_css_class(list, "boxed-list");
  g_signal_connect(list, "map", G_CALLBACK(fill), NULL);
  GtkWidget *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", _("Lessons"), NULL);
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), list);
  return group;
}
