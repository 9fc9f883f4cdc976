/* The outline and the trash. */
#include "ui/canvas/panels/cb-lists.h"

#include <glib/gi18n.h>

#include "blocks/edit/cb-position.h"
#include "ui/canvas/model/cb-insert.h"
#include "ui/canvas/panels/cb-block-view.h"
#include "ui/common/cb-widgets.h"

#define WIDTH 460
#define MAX_HEIGHT 380

static GtkWidget *new_popover(GtkWidget *list, guint count, const char *when_empty) {
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "width-request", WIDTH, "propagate-natural-height", TRUE, "max-content-height",
                   MAX_HEIGHT, "visible", count > 0, NULL);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(box), scroller);
  if (count == 0)
    gtk_box_append(GTK_BOX(box), cb_label_new(when_empty, "placeholder"));
  gtk_widget_add_css_class(list, "block-list");
  return g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
}

static void close_popover(gpointer list) {
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(list, GTK_TYPE_POPOVER)));
}

/* The outline may be thousands long, so its rows are made as they come into view. */

static CbBlockId get_hat_id(gpointer item) {
  return g_ascii_strtoull(gtk_string_object_get_string(item), NULL, 10);
}

static void on_bind_hat(CbBoard *board, GtkListItem *item) {
  const CbBlock *hat = cb_board_find(board, get_hat_id(gtk_list_item_get_item(item)));
  g_autoptr(CbBlock) head = hat != NULL ? cb_block_copy_head(hat) : cb_block_new_named("loose");
  head->flags |= CB_BLOCK_COLLAPSED;
  head->note = NULL;
  gtk_list_item_set_child(item, cb_block_view_new(board, head, board->scene->options.spaces));
}

static void on_hat_activated(CbBoard *board, guint position, GtkListView *list) {
  g_autoptr(GObject) item =
      g_list_model_get_item(G_LIST_MODEL(gtk_list_view_get_model(list)), position);
  close_popover(list);
  cb_board_set_cursor(board, (CbCursor){get_hat_id(item), -1}, TRUE);
}

GtkWidget *cb_outline_new(CbBoard *board) {
  GtkStringList *ids = gtk_string_list_new(NULL);
  CB_FOR_EACH (top, cb_block_slot(cb_document_get_program(board->document), CB_ROLE_BODY))
    if (!cb_block_is(top, CB_OP_LOOSE))
      gtk_string_list_take(ids, g_strdup_printf("%u", top->id));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  CB_CONNECT(factory, "bind", on_bind_hat, board);
  GtkWidget *list =
      gtk_list_view_new(GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(ids))), factory);
  gtk_list_view_set_single_click_activate(GTK_LIST_VIEW(list), TRUE);
  gtk_scrollable_set_vscroll_policy(GTK_SCROLLABLE(list), GTK_SCROLL_NATURAL);
  CB_CONNECT(list, "activate", on_hat_activated, board);
  return new_popover(list, g_list_model_get_n_items(G_LIST_MODEL(ids)),
                     _("There are no kernels or functions yet."));
}

static void on_clip_activated(CbBoard *board, GtkListBoxRow *row, GtkListBox *list) {
  guint index = board->trash->len - 1 - gtk_list_box_row_get_index(row);
  close_popover(list);
  if (cb_insert_clip(board, board->trash->pdata[index], CB_INSERT_AT))
    g_ptr_array_remove_index(board->trash, index);
}

GtkWidget *cb_trash_new(CbBoard *board) {
  g_autoptr(GHashTable) spaces = cb_block_view_list_spaces(board);
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  for (guint i = board->trash->len; i-- > 0;) {
    GtkWidget *view = cb_block_view_new(
        board, cb_block_slot(board->trash->pdata[i], CB_ROLE_BODY)->blocks[0], spaces);
    gtk_widget_set_tooltip_text(view, _("Put Back"));
    gtk_list_box_append(GTK_LIST_BOX(list), view);
  }
  CB_CONNECT(list, "row-activated", on_clip_activated, board);
  return new_popover(list, board->trash->len, _("Blocks that you delete wait here."));
}
