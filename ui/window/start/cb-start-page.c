/* Fills the start page, and filters its gallery. A topic is a heading over a flow box of cards. */
#include "ui/window/start/cb-start-page.h"

#include "ui/common/cb-widgets.h"
#include "ui/window/session/cb-origin.h"
#include "ui/window/session/cb-preferences.h"
#include "ui/window/start/cb-example-card.h"

struct _CbStartPage {
  AdwBin parent_instance;
  GtkBox *sections, *topics;
  GtkWidget *recent_group, *nothing;
  GtkListBox *recent;
  GtkEditable *search;
  GtkDropDown *level;
  GtkStringList *levels;
};
G_DEFINE_FINAL_TYPE(CbStartPage, cb_start_page, ADW_TYPE_BIN)

static void list_recent(CbStartPage *self) {
  cb_list_box_clear(self->recent);
  g_auto(GStrv) paths = cb_preferences_list_recent();
  gtk_widget_set_visible(self->recent_group, paths[0] != NULL);
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename(*path);
    g_autofree char *folder = cb_path_describe_folder(*path);
    GtkWidget *row = cb_row_new(name, folder);
    g_object_set(row, "activatable", TRUE, "title-lines", 1, "subtitle-lines", 1, "action-target",
                 g_variant_new_bytestring(*path), "action-name", "win.open-file", NULL);
    gtk_list_box_append(self->recent, row);
  }
}

static GtkFlowBox *add_topic(CbStartPage *self, const char *name) {
  GtkFlowBox *cards =
      g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE,
                   "column-spacing", 12, "row-spacing", 12, "halign", GTK_ALIGN_FILL, NULL);
  GtkWidget *topic = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
  gtk_box_append(GTK_BOX(topic), cb_label_new(name, "title-4"));
  gtk_box_append(GTK_BOX(topic), GTK_WIDGET(cards));
  gtk_box_append(self->topics, topic);
  return cards;
}

static void add_examples(CbStartPage *self) {
  g_autoptr(GHashTable) topics = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < cb_examples()->len; i++) {
    const CbExample *example = cb_examples()->pdata[i];
    if (!g_hash_table_contains(topics, example->topic))
      g_hash_table_insert(topics, example->topic, add_topic(self, example->topic));
    gtk_flow_box_append(g_hash_table_lookup(topics, example->topic), cb_example_card_new(example));
  }
}

static gboolean filter_topic(CbStartPage *self, GtkWidget *topic) {
  gboolean any = FALSE;
  for (GtkWidget *card = gtk_widget_get_first_child(gtk_widget_get_last_child(topic)); card != NULL;
       card = gtk_widget_get_next_sibling(card)) {
    gboolean matches =
        cb_example_card_matches(CB_EXAMPLE_CARD(card), gtk_editable_get_text(self->search),
                                gtk_drop_down_get_selected(self->level));
    gtk_widget_set_visible(card, matches);
    any |= matches;
  }
  gtk_widget_set_visible(topic, any);
  return any;
}

static void filter(CbStartPage *self) {
  gboolean any = FALSE;
  for (GtkWidget *topic = gtk_widget_get_first_child(GTK_WIDGET(self->topics)); topic != NULL;
       topic = gtk_widget_get_next_sibling(topic))
    any |= filter_topic(self, topic);
  gtk_widget_set_visible(self->nothing, !any);
}

GtkWidget *cb_start_page_new(void) { return g_object_new(CB_TYPE_START_PAGE, NULL); }

void cb_start_page_add_section(CbStartPage *self, GtkWidget *section) {
  gtk_box_append(self->sections, section);
}

static void cb_start_page_class_init(CbStartPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_css_name(widget_class, "startpage");
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/cublocks/window/start/cb-start-page.ui");
  gtk_widget_class_bind_template_child(widget_class, CbStartPage, sections);
  gtk_widget_class_bind_template_child(widget_class, CbStartPage, topics);
  gtk_widget_class_bind_template_child(widget_class, CbStartPage, recent_group);
  gtk_widget_class_bind_template_child(widget_class, CbStartPage, nothing);
  gtk_widget_class_bind_template_child(widget_class, CbStartPage, recent);
  gtk_widget_class_bind_template_child(widget_class, CbStartPage, search);
  gtk_widget_class_bind_template_child(widget_class, CbStartPage, level);
  gtk_widget_class_bind_template_child(widget_class, CbStartPage, levels);
  gtk_widget_class_bind_template_callback(widget_class, filter);
}

static void cb_start_page_init(CbStartPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (guint level = 1; level <= CB_N_LEVELS; level++)
    gtk_string_list_append(self->levels, cb_level_label(level));
  add_examples(self);
  list_recent(self);
  CB_CONNECT(cb_preferences(), "changed::recent-files", list_recent, self);
}
