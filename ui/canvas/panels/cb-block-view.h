/* A picture of a block, as a widget. It wraps to its width and follows the theme. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/model/cb-board.h"

#define CB_TYPE_BLOCK_VIEW (cb_block_view_get_type())
G_DECLARE_FINAL_TYPE(CbBlockView, cb_block_view, CB, BLOCK_VIEW, GtkWidget)

/* It keeps a copy. Array names get the colours that they have at the board's cursor. */
GtkWidget *cb_block_view_new(CbBoard *board, const CbBlock *block, GHashTable *spaces);
/* For that, once for many views. */
GHashTable *cb_block_view_list_spaces(CbBoard *board);
