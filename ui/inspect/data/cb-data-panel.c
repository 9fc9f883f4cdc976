/* Cards are built only while the panel can be seen. */
#include "ui/inspect/data/cb-data-panel.h"

#include <glib/gi18n.h>

#include "ui/common/cb-widgets.h"
#include "ui/inspect/data/cb-array-card.h"

struct _CbDataPanel {
  GtkBox parent_instance;
  CbRunner *runner;
  CbReport *report; /* that the cards show */
  GtkBox *cards;
  GtkDropDown *view;
};
G_DEFINE_FINAL_TYPE(CbDataPanel, cb_data_panel, GTK_TYPE_BOX)

static void rebuild(CbDataPanel *self) {
  guint count = self->report != NULL ? self->report->shown->len : 0;
  cb_box_clear(self->cards);
  gtk_widget_set_visible(GTK_WIDGET(self->view), count > 0);
  if (count == 0)
    gtk_box_append(
        self->cards,
        cb_placeholder_new(
            _("Add a “show” block and run, to see an array here as a table or a picture.")));
  /* The last first when it is a failed comparison, since that is what the user came for. */
  gboolean has_failed =
      count > 0 &&
      ((const CbShown *)self->report->shown->pdata[count - 1])->expected.elements != NULL;
  for (guint i = 0; i < count; i++)
    cb_array_cards_add(self->cards, self->report,
                       self->report->shown->pdata[(i + count - has_failed) % count],
                       gtk_drop_down_get_selected(self->view));
}

static void refresh(CbDataPanel *self) {
  const CbResult *result = cb_runner_get_result(self->runner);
  CbReport *report = result != NULL ? result->report : NULL;
  cb_widget_set_style(GTK_WIDGET(self->cards), "dim-label",
                      report != NULL && cb_runner_is_stale(self->runner));
  if (report == self->report || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  g_clear_pointer(&self->report, cb_report_unref);
  self->report = report != NULL ? cb_report_ref(report) : NULL;
  rebuild(self);
}

GtkWidget *cb_data_panel_new(CbRunner *runner) {
  CbDataPanel *self = g_object_new(CB_TYPE_DATA_PANEL, "spacing", 12, "margin-start", 12,
                                   "margin-end", 6, "margin-top", 6, "margin-bottom", 6, NULL);
  self->runner = runner;
  CB_CONNECT(runner, "changed", refresh, self);
  g_signal_connect(self, "map", G_CALLBACK(refresh), NULL);
  rebuild(self);
  return GTK_WIDGET(self);
}

static void cb_data_panel_finalize(GObject *object) {
  g_clear_pointer(&CB_DATA_PANEL(object)->report, cb_report_unref);
  G_OBJECT_CLASS(cb_data_panel_parent_class)->finalize(object);
}

static void cb_data_panel_class_init(CbDataPanelClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = cb_data_panel_finalize;
}

static void cb_data_panel_init(CbDataPanel *self) {
  const char *const views[] = {_("Automatic"), _("Table"),   _("Heat Map"),
                               _("Plot"),      _("Picture"), NULL};
  self->view = GTK_DROP_DOWN(gtk_drop_down_new_from_strings(views));
  g_object_set(self->view, "valign", GTK_ALIGN_START, "tooltip-text", _("How to Show the Arrays"),
               NULL);
  self->cards = g_object_new(GTK_TYPE_BOX, "spacing", 12, "homogeneous", TRUE, NULL);
  gtk_box_append(GTK_BOX(self),
                 g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hexpand", TRUE, "vscrollbar-policy",
                              GTK_POLICY_EXTERNAL, "child", self->cards, NULL));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->view));
  CB_CONNECT(self->view, "notify::selected", rebuild, self);
}
