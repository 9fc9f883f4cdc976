/* Moving the cursor and selecting. */
#include <glib/gi18n.h>

#include "blocks/edit/cb-position.h"
#include "blocks/tree/cb-walk.h"
#include "ui/canvas/actions/cb-actions.h"

static void step(const CbRequest *request, CbStride stride) {
  CbCursor cursor = request->board->marks.cursor;
  if (cb_cursor_step(&cursor, request->board->scene, stride, request->variant))
    cb_board_set_cursor(request->board, cursor, TRUE);
  else
    gtk_widget_error_bell(GTK_WIDGET(request->editor));
}

static void step_row(const CbRequest *request) { step(request, CB_STRIDE_ROW); }

static void step_part(const CbRequest *request) { step(request, CB_STRIDE_PART); }

static void step_stack(const CbRequest *request) { step(request, CB_STRIDE_STACK); }

static void step_hole(const CbRequest *request) { step(request, CB_STRIDE_HOLE); }

static void go_to_end(const CbRequest *request) {
  const CbBlock *top = cb_block_top(request->block);
  CbPosition last = cb_position_end(top);
  last.index--;
  const CbBlock *line = request->variant ? cb_position_block(last) : NULL;
  CbCursor cursor = cb_cursor_on(line != NULL ? line : top);
  for (int slot = -1; line != NULL && (slot = cb_block_next_stack(line, slot)) >= 0;)
    cursor.slot = slot;
  cb_board_set_cursor(request->board, cursor, TRUE);
}

static void go_outwards(const CbRequest *request) {
  const CbBlock *block = request->block;
  if (block != NULL && request->board->marks.cursor.slot < 0)
    block = block->genus->kind == CB_GENUS_HAT || cb_block_is(block->parent, CB_OP_LOOSE)
                ? NULL
                : block->parent;
  cb_board_set_cursor(request->board, cb_cursor_on(block), TRUE);
}

static void extend(const CbRequest *request) {
  CbPosition position = cb_block_position(cb_block_line(request->block));
  position.index += request->variant ? 1 : -1;
  if (cb_position_block(position) != NULL)
    cb_board_extend(request->board, cb_position_block(position));
}

static void select_all(const CbRequest *request) {
  g_autoptr(GPtrArray) tops = g_ptr_array_new();
  CB_FOR_EACH (top, cb_block_slot(cb_document_get_program(request->document), CB_ROLE_BODY)) {
    if (!cb_block_is(top, CB_OP_LOOSE))
      g_ptr_array_add(tops, top);
    else
      CB_FOR_EACH (block, cb_block_slot(top, CB_ROLE_BODY))
        g_ptr_array_add(tops, block);
  }
  cb_board_select_all(request->board, tops);
}

static const CbAction actions[] = {
    {"next-line", N_("Next Line"), "Down KP_Down", step_row, .variant = TRUE},
    {"previous-line", N_("Previous Line"), "Up KP_Up", step_row, .variant = FALSE},
    {"next-part", N_("Next Field or Value"), "Right KP_Right", step_part, .variant = TRUE},
    {"previous-part", N_("Previous Field or Value"), "Left KP_Left", step_part, .variant = FALSE},
    {"next-hole", N_("Next Empty Socket"), "<Control>Right", step_hole, .variant = TRUE},
    {"previous-hole", N_("Previous Empty Socket"), "<Control>Left", step_hole, .variant = FALSE},
    {"next-stack", N_("Next Stack"), "<Control>Down", step_stack, .variant = TRUE},
    {"previous-stack", N_("Previous Stack"), "<Control>Up", step_stack, .variant = FALSE},
    {"stack-start", N_("Start of the Stack"), "Home", go_to_end, cb_is_any_block, .variant = FALSE},
    {"stack-end", N_("End of the Stack"), "End", go_to_end, cb_is_any_block, .variant = TRUE},
    {"outwards", N_("The Block Around This One"), "Escape", .run = go_outwards},
    {"extend-down", N_("Select Downwards"), "<Shift>Down", extend, cb_is_any_block,
     .variant = TRUE},
    {"extend-up", N_("Select Upwards"), "<Shift>Up", extend, cb_is_any_block, .variant = FALSE},
    {"select-all", N_("Select All"), "<Control>a", .run = select_all},
    {0},
};

const CbActionTable cb_cursor_actions = {N_("Moving Among Blocks"), FALSE, actions};
