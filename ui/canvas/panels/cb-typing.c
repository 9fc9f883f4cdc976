/* Enter takes the highlighted suggestion, or else the text; Tab completes a word, or else moves on.
 * A suggestion is highlighted unasked only when the text means nothing by itself. */
#include "ui/canvas/panels/cb-typing.h"

#include <string.h>

#include "blocks/edit/cb-position.h"
#include "ui/canvas/panels/cb-block-view.h"
#include "ui/common/cb-widgets.h"

#define EDGE 6

struct _CbTyping {
  GtkWidget parent_instance;
  GtkWidget *entry, *panel, *scroller;
  GtkLabel *problem;
  GtkListBox *list;
  CbCanvas *canvas;
  CbBoard *board;
  CbDraft draft;
  GArray *suggestions;
  CbRect anchor; /* on the canvas */
  gboolean is_open;
  gboolean has_chosen; /* the user moved the highlight */
};

G_DEFINE_FINAL_TYPE(CbTyping, cb_typing, GTK_TYPE_WIDGET)

static const char *get_text(CbTyping *self) {
  return gtk_editable_get_text(GTK_EDITABLE(self->entry));
}

static char *get_text_before_caret(CbTyping *self) {
  return gtk_editable_get_chars(GTK_EDITABLE(self->entry), 0,
                                gtk_editable_get_position(GTK_EDITABLE(self->entry)));
}

static const CbSuggestion *get_suggestion(CbTyping *self, const GtkListBoxRow *row) {
  return row != NULL ? &g_array_index(self->suggestions, CbSuggestion,
                                      gtk_list_box_row_get_index((GtkListBoxRow *)row))
                     : NULL;
}

/* Suggestions */

static GtkWidget *new_word_row(const CbSuggestion *suggestion) {
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18);
  gtk_box_append(GTK_BOX(row), cb_label_new(suggestion->label, "word"));
  if (suggestion->detail != NULL)
    gtk_box_append(GTK_BOX(row),
                   g_object_new(GTK_TYPE_LABEL, "label", suggestion->detail, "xalign", 1.0,
                                "hexpand", TRUE, "max-width-chars", 30, "ellipsize",
                                PANGO_ELLIPSIZE_END, "css-classes",
                                (const char *[]){"dim-label", "caption", NULL}, NULL));
  return row;
}

static void highlight(CbTyping *self, int index) {
  GtkListBoxRow *row = index >= 0 ? gtk_list_box_get_row_at_index(self->list, index) : NULL;
  graphene_rect_t bounds;
  gtk_list_box_select_row(self->list, row);
  if (row != NULL && gtk_widget_compute_bounds(GTK_WIDGET(row), GTK_WIDGET(self->list), &bounds))
    gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(self->list), bounds.origin.y,
                              bounds.origin.y + bounds.size.height);
  if (row != NULL)
    gtk_accessible_update_relation(GTK_ACCESSIBLE(self->entry),
                                   GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT, row, -1);
  else
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(self->entry),
                                  GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT);
}

static int find_default(CbTyping *self) {
  const CbConnector *field = cb_draft_get_field(&self->draft);
  gboolean is_choice = field != NULL && field->field == CB_FIELD_CHOICE;
  int first = -1;
  for (int i = self->suggestions->len; i-- > 0;) {
    const CbSuggestion *suggestion = &g_array_index(self->suggestions, CbSuggestion, i);
    if (is_choice && strcmp(suggestion->label, get_text(self)) == 0)
      return i;
    first = is_choice || suggestion->offer != NULL ? i : first;
  }
  return first >= 0 && !cb_draft_understands(&self->draft, get_text(self)) ? first : -1;
}

static void show_problem(CbTyping *self, const char *problem) {
  gtk_label_set_text(self->problem, problem);
  gtk_widget_set_visible(GTK_WIDGET(self->problem), problem != NULL);
  gtk_widget_set_visible(self->scroller, self->suggestions->len > 0 && problem == NULL);
  gtk_widget_set_visible(self->panel, self->suggestions->len > 0 || problem != NULL);
  cb_widget_set_style(self->entry, "error", problem != NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 problem != NULL ? problem : "", -1);
}

static void suggest(CbTyping *self, const char *text) {
  g_autoptr(GHashTable) spaces = cb_block_view_list_spaces(self->board);
  highlight(self, -1);
  cb_list_box_clear(self->list);
  g_clear_pointer(&self->suggestions, g_array_unref);
  self->suggestions = cb_draft_suggest(&self->draft, text);
  for (guint i = 0; i < self->suggestions->len; i++) {
    const CbSuggestion *suggestion = &g_array_index(self->suggestions, CbSuggestion, i);
    gtk_list_box_append(self->list,
                        suggestion->offer != NULL
                            ? cb_block_view_new(self->board, suggestion->offer->block, spaces)
                            : new_word_row(suggestion));
  }
  highlight(self, find_default(self));
  self->has_chosen = FALSE;
  show_problem(self, NULL);
  gtk_widget_queue_allocate(GTK_WIDGET(self));
}

/* The caret moves after the text has changed, so this follows the caret. */
static void on_edited(CbTyping *self) {
  g_autofree char *text = get_text_before_caret(self);
  if (self->is_open && !gtk_editable_get_selection_bounds(GTK_EDITABLE(self->entry), NULL, NULL))
    suggest(self, text);
}

/* Closing */

/* Text that stayed selected would give up X11's primary selection only as the next text claims it,
 * and the late notice of that would unselect the new text. */
static void hide(CbTyping *self) {
  self->is_open = FALSE;
  gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
  gtk_widget_hide(GTK_WIDGET(self));
}

static void close_entry(CbTyping *self) {
  if (!gtk_widget_get_visible(GTK_WIDGET(self)))
    return;
  self->is_open = FALSE;
  if (gtk_widget_get_focus_child(GTK_WIDGET(self)) != NULL)
    gtk_widget_grab_focus(GTK_WIDGET(self->canvas));
  hide(self);
}

/* The draft is about the cursor's block, so it ends when someone else changes either. */
static void on_board_changed(CbTyping *self) {
  if (self->is_open)
    close_entry(self);
}

static gboolean apply(CbTyping *self, const char *typed) {
  g_autofree char *text = g_strdup(typed);
  g_autoptr(GError) error = NULL;
  self->is_open = FALSE;
  if (cb_draft_apply(&self->draft, text, &error))
    return TRUE;
  self->is_open = TRUE;
  highlight(self, -1);
  show_problem(self, error->message);
  return FALSE;
}

static void finish(CbTyping *self, const char *text, gboolean moves_on) {
  CbCursor before = self->board->marks.cursor;
  if (!apply(self, text))
    return;
  close_entry(self);
  CbCursor cursor = self->board->marks.cursor;
  if (moves_on && cursor.block == before.block &&
      cb_cursor_step(&cursor, self->board->scene, CB_STRIDE_PART, TRUE))
    cb_board_set_cursor(self->board, cursor, TRUE);
}

static void complete(CbTyping *self, const char *word) {
  GtkEditable *entry = GTK_EDITABLE(self->entry);
  gtk_editable_delete_selection(entry);
  g_autofree char *text = get_text_before_caret(self);
  int start = g_utf8_pointer_to_offset(text, cb_draft_find_word(&self->draft, text));
  gtk_editable_delete_text(entry, start, gtk_editable_get_position(entry));
  gtk_editable_insert_text(entry, word, -1, &start);
  gtk_editable_set_position(entry, start);
}

static void take(CbTyping *self, const CbSuggestion *suggestion, gboolean may_finish) {
  const char *word = suggestion->word;
  if (suggestion->offer != NULL) {
    self->is_open = FALSE;
    cb_insert_offer(self->board, suggestion->offer, self->draft.mode);
    close_entry(self);
  } else if (self->draft.kind == CB_DRAFT_FIELD) {
    finish(self, word, !may_finish);
  } else {
    complete(self, word);
    if (may_finish && self->draft.kind == CB_DRAFT_VALUE && strcmp(get_text(self), word) == 0)
      finish(self, word, FALSE);
  }
}

static void on_row_activated(CbTyping *self, GtkListBoxRow *row) {
  take(self, get_suggestion(self, row), TRUE);
}

static void on_activate(CbTyping *self) {
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  if (row != NULL)
    on_row_activated(self, row);
  else
    finish(self, get_text(self), FALSE);
}

static const CbSuggestion *find_completion(CbTyping *self) {
  g_autofree char *text = get_text_before_caret(self);
  const char *typed = cb_draft_find_word(&self->draft, text);
  if (*typed == '\0' || gtk_editable_get_selection_bounds(GTK_EDITABLE(self->entry), NULL, NULL))
    return NULL;
  for (guint i = 0; i < self->suggestions->len; i++) {
    const CbSuggestion *suggestion = &g_array_index(self->suggestions, CbSuggestion, i);
    if (suggestion->word != NULL)
      return strcmp(suggestion->word, typed) != 0 ? suggestion : NULL;
  }
  return NULL;
}

static void on_tab(CbTyping *self) {
  const CbSuggestion *suggestion = self->has_chosen ? NULL : find_completion(self);
  if (suggestion == NULL)
    suggestion = get_suggestion(self, gtk_list_box_get_selected_row(self->list));
  if (suggestion != NULL)
    take(self, suggestion, FALSE);
  else
    finish(self, get_text(self), TRUE);
}

static gboolean on_key(CbTyping *self, guint key) {
  GtkListBoxRow *row = gtk_list_box_get_selected_row(self->list);
  int index = row != NULL ? gtk_list_box_row_get_index(row) : -1;
  self->has_chosen |= key == GDK_KEY_Down || key == GDK_KEY_Up;
  if (key == GDK_KEY_Escape)
    close_entry(self);
  else if (key == GDK_KEY_Tab)
    on_tab(self);
  else if (key == GDK_KEY_Down)
    highlight(self, MIN(index + 1, (int)self->suggestions->len - 1));
  else if (key == GDK_KEY_Up)
    highlight(self, index - 1);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

/* A click elsewhere keeps what was typed. Going to another window, or to the entry's own menu, does
 * not end the typing. */
static void on_focus_changed(CbTyping *self) {
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
  if (!self->is_open || (focus != NULL && gtk_widget_is_ancestor(focus, GTK_WIDGET(self))))
    return;
  if (cb_draft_understands(&self->draft, get_text(self)) && !apply(self, get_text(self)))
    cb_board_say(self->board, gtk_label_get_text(self->problem));
  hide(self);
}

/* Opening */

/* A new line's entry lies across the gap where the line will go. */
static CbRect find_anchor(CbTyping *self) {
  CbRect bounds = cb_canvas_get_cursor_bounds(self->canvas);
  CbPosition position = cb_insert_find_position(self->board, self->draft.mode);
  if (self->draft.kind == CB_DRAFT_NOTE)
    return (CbRect){bounds.x + CB_SPINE_WIDTH, cb_rect_bottom(bounds), 0, 28};
  if (self->draft.kind != CB_DRAFT_LINE || position.parent == NULL)
    return bounds;
  CbRect parent = cb_spot_bounds(cb_scene_find(self->board->scene, position.parent, -1));
  int left = parent.x + (cb_block_is(position.parent, CB_OP_LOOSE) ? 0 : CB_SPINE_WIDTH);
  const CbBlock *line = cb_block_line(cb_board_get_block(self->board));
  CbSpot row = cb_scene_find(
      self->board->scene, line,
      line->id == self->board->marks.cursor.block ? self->board->marks.cursor.slot : -1);
  if (self->draft.mode == CB_INSERT_BEFORE && line->genus->kind != CB_GENUS_HAT)
    return (CbRect){left, cb_spot_bounds(row).y - 28, 0, 28};
  return (CbRect){left, cb_rect_bottom(cb_spot_head(row)) + 1, 0, 28};
}

void cb_typing_open(CbTyping *self, CbDraft draft, const char *text) {
  GtkEditable *entry = GTK_EDITABLE(self->entry);
  self->is_open = FALSE;
  self->draft = draft;
  self->anchor = find_anchor(self);
  g_autofree char *old = cb_draft_read(&draft);
  g_autofree char *hint = cb_draft_describe(&draft);
  gtk_editable_set_text(entry, text != NULL ? text : old);
  gtk_entry_set_placeholder_text(GTK_ENTRY(entry), hint);
  gtk_accessible_update_property(GTK_ACCESSIBLE(entry), GTK_ACCESSIBLE_PROPERTY_LABEL, hint, -1);
  gtk_widget_show(GTK_WIDGET(self));
  gtk_widget_grab_focus(self->entry);
  if (text != NULL || draft.kind == CB_DRAFT_REWRITE)
    gtk_editable_set_position(entry, -1);
  if (!cb_rect_holds(cb_canvas_get_view(self->canvas), self->anchor.x,
                     cb_rect_bottom(self->anchor)))
    cb_canvas_reveal(self->canvas, self->anchor);
  suggest(self, text != NULL ? text : "");
  self->is_open = TRUE;
}

/* The widget */

static int measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int most) {
  int minimum, natural;
  gtk_widget_measure(widget, orientation, for_size, &minimum, &natural, NULL, NULL);
  return MAX(minimum, MIN(natural, most));
}

static int wanted_entry_width(CbTyping *self) {
  const char *shown = *get_text(self) != '\0'
                          ? get_text(self)
                          : gtk_entry_get_placeholder_text(GTK_ENTRY(self->entry));
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->entry, shown);
  int width;
  pango_layout_get_pixel_size(layout, &width, NULL);
  return MAX(width + 36,
             self->draft.kind == CB_DRAFT_LINE || self->draft.kind == CB_DRAFT_NOTE ? 300 : 72);
}

static void cb_typing_size_allocate(GtkWidget *widget, int width, int height,
                                    G_GNUC_UNUSED int baseline) {
  CbTyping *self = CB_TYPING(widget);
  CbRect anchor = cb_canvas_to_widget(self->canvas, self->anchor);
  GtkAllocation entry = {
      .width = MAX(measure(self->entry, GTK_ORIENTATION_HORIZONTAL, -1, 0),
                   MIN(MAX(wanted_entry_width(self), anchor.width + 6), width - 2 * EDGE))};
  entry.height = measure(self->entry, GTK_ORIENTATION_VERTICAL, entry.width, height);
  entry.x = MAX(EDGE, MIN(anchor.x - 3, width - entry.width - EDGE));
  entry.y = anchor.y + (anchor.height - entry.height) / 2;
  gtk_widget_size_allocate(self->entry, &entry, -1);
  if (!gtk_widget_get_visible(self->panel))
    return;
  int below = height - entry.y - entry.height - 2 * EDGE, above = entry.y - 2 * EDGE;
  GtkAllocation panel = {
      .width = measure(self->panel, GTK_ORIENTATION_HORIZONTAL, -1, width - 2 * EDGE)};
  panel.width = MAX(panel.width, MIN(entry.width, 300));
  panel.height = measure(self->panel, GTK_ORIENTATION_VERTICAL, panel.width, MAX(below, above));
  panel.x = MAX(EDGE, MIN(entry.x, width - panel.width - EDGE));
  panel.y = panel.height <= below ? entry.y + entry.height + 4 : entry.y - panel.height - 4;
  gtk_widget_size_allocate(self->panel, &panel, -1);
}

/* Beside the entry and its list, the pointer reaches the canvas. */
static gboolean cb_typing_contains(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED double x,
                                   G_GNUC_UNUSED double y) {
  return FALSE;
}

static void cb_typing_root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(cb_typing_parent_class)->root(widget);
  CB_CONNECT(gtk_widget_get_root(widget), "notify::focus-widget", on_focus_changed, widget);
}

static void cb_typing_unroot(GtkWidget *widget) {
  g_signal_handlers_disconnect_by_data(gtk_widget_get_root(widget), widget);
  GTK_WIDGET_CLASS(cb_typing_parent_class)->unroot(widget);
}

static void cb_typing_dispose(GObject *object) {
  CbTyping *self = CB_TYPING(object);
  self->is_open = FALSE;
  gtk_widget_dispose_template(GTK_WIDGET(self), CB_TYPE_TYPING);
  g_clear_pointer(&self->suggestions, g_array_unref);
  G_OBJECT_CLASS(cb_typing_parent_class)->dispose(object);
}

static void cb_typing_class_init(CbTypingClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = cb_typing_dispose;
  widget_class->size_allocate = cb_typing_size_allocate;
  widget_class->contains = cb_typing_contains;
  widget_class->root = cb_typing_root;
  widget_class->unroot = cb_typing_unroot;
  gtk_widget_class_set_css_name(widget_class, "typing");
  gtk_widget_class_set_template_from_resource(widget_class, "/cublocks/canvas/panels/cb-typing.ui");
  gtk_widget_class_bind_template_child(widget_class, CbTyping, entry);
  gtk_widget_class_bind_template_child(widget_class, CbTyping, panel);
  gtk_widget_class_bind_template_child(widget_class, CbTyping, scroller);
  gtk_widget_class_bind_template_child(widget_class, CbTyping, problem);
  gtk_widget_class_bind_template_child(widget_class, CbTyping, list);
  gtk_widget_class_bind_template_callback(widget_class, on_edited);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, on_key);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void cb_typing_init(CbTyping *self) { gtk_widget_init_template(GTK_WIDGET(self)); }

CbTyping *cb_typing_new(CbCanvas *canvas) {
  CbTyping *self = g_object_new(CB_TYPE_TYPING, NULL);
  self->canvas = canvas;
  self->board = cb_canvas_get_board(canvas);
  CB_CONNECT(canvas, "view-changed", gtk_widget_queue_allocate, self);
  CB_CONNECT(self->board, "changed", on_board_changed, self);
  CB_CONNECT(self->board, "cursor-moved", on_board_changed, self);
  return self;
}
