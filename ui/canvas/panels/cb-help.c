/* The help popover. */
#include "ui/canvas/panels/cb-help.h"

#include <glib/gi18n.h>

#include "blocks/edit/cb-position.h"
#include "ui/canvas/model/cb-example.h"
#include "ui/canvas/panels/cb-block-view.h"
#include "ui/common/cb-widgets.h"

#define WIDTH_CHARS 52
#define MAX_HEIGHT 520

static void add_paragraph(GtkWidget *box, const char *text, const char *style) {
  GtkWidget *label = cb_paragraph_new(text, style);
  gtk_label_set_max_width_chars(GTK_LABEL(label), WIDTH_CHARS);
  gtk_box_append(GTK_BOX(box), label);
}

static GtkWidget *new_picture(CbBoard *board, const CbBlock *block) {
  g_autoptr(GHashTable) spaces = cb_block_view_list_spaces(board);
  g_autoptr(CbBlock) head = cb_block_copy_head(block);
  return cb_block_view_new(board, head, spaces);
}

GtkWidget *cb_help_new(CbBoard *board, const CbBlock *block) {
  const CbGenus *genus = block->genus;
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
  gtk_widget_add_css_class(box, "block-help");
  if (!cb_block_is_hole(block))
    gtk_box_append(GTK_BOX(box), new_picture(board, block));
  add_paragraph(box, _(genus->help), NULL);
  if (genus->side != CB_SIDE_BOTH && genus->kind != CB_GENUS_HAT)
    add_paragraph(box,
                  genus->side == CB_SIDE_HOST ? _("It stands in host code.")
                                              : _("It stands in a kernel or a device function."),
                  "dim-label");
  g_autofree char *code = cb_example_write_cuda(block);
  if (code != NULL) {
    add_paragraph(box, _("In CUDA"), "heading");
    add_paragraph(box, code, "code");
  }
  if (genus->opencl != NULL) {
    add_paragraph(box, _("In OpenCL"), "heading");
    add_paragraph(box, _(genus->opencl), NULL);
  }
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", box, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "propagate-natural-width", TRUE, "propagate-natural-height", TRUE,
                   "max-content-height", MAX_HEIGHT, NULL);
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(popover), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 _(genus->help), -1);
  return popover;
}
