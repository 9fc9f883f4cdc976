/* Finds the nearest place to the cursor that takes a new block. */
#include "ui/canvas/model/cb-insert.h"

#include "blocks/edit/cb-clip.h"
#include "blocks/edit/cb-edit.h"
#include "blocks/edit/cb-position.h"
#include "blocks/tree/cb-walk.h"

/* A value, or a list's button. */
static CbPosition find_inline_position(CbBoard *board) {
  CbBlock *block = cb_board_get_block(board);
  int slot = board->marks.cursor.slot;
  if (block == NULL)
    return (CbPosition){0};
  if (slot >= 0 && block->genus->connectors[slot].kind == CB_CONNECTOR_LIST)
    return (CbPosition){block, slot, block->slots[slot].count};
  return cb_block_is_line(block) ? (CbPosition){0} : cb_block_position(block);
}

static CbPosition find_line_position(CbBoard *board, CbInsertMode mode) {
  const CbBlock *block = cb_board_get_block(board);
  const CbBlock *line = block != NULL ? cb_block_line(block) : NULL;
  if (mode == CB_INSERT_AT || line == NULL || line->genus->kind == CB_GENUS_HAT ||
      !cb_block_is_line(line))
    return cb_board_get_next_line(board);
  return mode == CB_INSERT_BEFORE ? cb_block_position(line) : cb_position_after(line);
}

CbPosition cb_insert_find_position(CbBoard *board, CbInsertMode mode) {
  CbPosition position = mode == CB_INSERT_AT ? find_inline_position(board) : (CbPosition){0};
  return position.parent != NULL ? position : find_line_position(board, mode);
}

typedef struct {
  CbBoard *board;
  CbPosition socket, line; /* where the next value and the next line go, or no parent */
  CbBlock *last;
} Insertion;

static gboolean put_inline(Insertion *insertion, CbBlock *block) {
  CbPosition socket = insertion->socket;
  if (socket.parent == NULL)
    return FALSE;
  CbBlock *old = cb_position_block(socket);
  if (cb_block_is(socket.parent, CB_OP_LOOSE) ? block->genus->kind == CB_GENUS_HAT
                                              : !cb_position_fits(socket, block))
    return FALSE;
  if (old != NULL)
    cb_document_replace(insertion->board->document, old, block);
  else
    cb_document_insert(insertion->board->document, socket, block);
  insertion->socket.parent = NULL;
  return TRUE;
}

/* A parameter joins the parameters around it, and a case or an optimisation its own stack. */
static gboolean put_around(Insertion *insertion, CbBlock *block) {
  for (CbBlock *outer = insertion->line.parent; outer != NULL && outer->parent != NULL;
       outer = outer->parent) {
    for (guint slot = 0; slot < outer->genus->n_connectors; slot++) {
      CbPosition end = {outer, slot, outer->slots[slot].count};
      if (cb_position_connector(end)->category != NULL && cb_position_fits(end, block)) {
        cb_document_insert(insertion->board->document, end, block);
        return TRUE;
      }
    }
  }
  return FALSE;
}

static void put_on_canvas(Insertion *insertion, CbBlock *block) {
  CbBoard *board = insertion->board;
  const CbBlock *near = cb_board_get_block(board);
  CbRect place = {board->x, board->y, 0, 0};
  if (near != NULL && block->genus->kind != CB_GENUS_HAT) {
    CbSpot spot = cb_scene_find(board->scene, near, -1);
    place = (CbRect){cb_rect_right(cb_stack_bounds(spot.stack)) + 20, cb_spot_bounds(spot).y, 0, 0};
  }
  cb_edit_add(board->document, block, place.x, place.y);
  if (block->genus->kind == CB_GENUS_HAT)
    cb_edit_make_name_unique(board->document, block);
  else if (cb_block_is_line(block))
    insertion->line = cb_position_after(block);
}

/* There is one main program, so asking for an empty one goes to it. */
static CbBlock *find_existing(CbBoard *board, const CbBlock *block) {
  gboolean is_empty_main = cb_block_is(block, CB_OP_MAIN) && cb_block_height(block) == 1;
  return is_empty_main ? cb_program_main(cb_document_get_program(board->document)) : NULL;
}

static void put(Insertion *insertion, CbBlock *block) {
  CbDocument *document = insertion->board->document;
  CbPosition *line = &insertion->line;
  CbBlock *existing = find_existing(insertion->board, block);
  insertion->last = existing != NULL ? existing : block;
  if (existing != NULL) {
    cb_block_free(block);
    return;
  }
  if (put_inline(insertion, block))
    return;
  if (cb_block_is_global(block) &&
      (line->parent == NULL || !cb_block_is(line->parent, CB_OP_GLOBALS))) {
    cb_edit_add_global(document, block);
  } else if (line->parent != NULL && cb_position_fits(*line, block)) {
    cb_document_insert(document, *line, block);
    line->index++;
  } else if (block->genus->kind != CB_GENUS_COMMAND || !put_around(insertion, block)) {
    put_on_canvas(insertion, block);
  }
}

CbCursor cb_insert_find_cursor(const CbBlock *block) {
  const CbBlock *line = cb_block_line(block);
  const CbBlock *hole = cb_block_first_hole(block);
  if (hole == NULL)
    hole = cb_block_first_hole(line);
  CbCursor cursor = cb_cursor_on(hole != NULL ? hole : line);
  /* What is typed next belongs below a block that came with its contents. */
  int mouth = cb_block_next_stack(block, -1);
  if (hole == NULL && mouth >= 0 && block->slots[mouth].count > 0 &&
      block->genus->kind != CB_GENUS_HAT)
    for (; mouth >= 0; mouth = cb_block_next_stack(block, mouth))
      cursor.slot = mouth;
  return cursor;
}

static Insertion begin(CbBoard *board, CbInsertMode mode) {
  cb_document_begin(board->document);
  return (Insertion){board, mode == CB_INSERT_AT ? find_inline_position(board) : (CbPosition){0},
                     find_line_position(board, mode), NULL};
}

static gboolean finish(const Insertion *insertion) {
  CbBoard *board = insertion->board;
  if (!cb_board_commit(board))
    return FALSE;
  if (insertion->last != NULL)
    cb_board_set_cursor(board, cb_insert_find_cursor(insertion->last), TRUE);
  return TRUE;
}

gboolean cb_insert_clip(CbBoard *board, const CbBlock *clip, CbInsertMode mode) {
  Insertion insertion = begin(board, mode);
  CB_FOR_EACH (top, cb_block_slot(clip, CB_ROLE_BODY)) {
    if (!cb_block_is(top, CB_OP_LOOSE))
      put(&insertion, cb_block_duplicate(top));
    else
      CB_FOR_EACH (block, cb_block_slot(top, CB_ROLE_BODY))
        put(&insertion, cb_block_duplicate(block));
  }
  return finish(&insertion);
}

gboolean cb_insert_offer(CbBoard *board, const CbOffer *offer, CbInsertMode mode) {
  Insertion insertion = begin(board, mode);
  put(&insertion, cb_offer_take(offer, board));
  cb_offer_settle(board, insertion.last);
  return finish(&insertion);
}
