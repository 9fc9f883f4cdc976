/* The ways to start typing. */
#include <glib/gi18n.h>
#include <string.h>

#include "blocks/edit/cb-edit.h"
#include "blocks/edit/cb-position.h"
#include "blocks/edit/cb-uses.h"
#include "ui/canvas/actions/cb-actions.h"

/* Adds an item at `position`, and goes to where it is typed. */
static void extend_list(CbBoard *board, CbPosition position) {
  cb_document_begin(board->document);
  const CbBlock *item = cb_edit_extend_list(board->document, position);
  if (cb_board_commit(board))
    cb_board_set_cursor(board, (CbCursor){item->id, cb_block_find_field(item, CB_FIELD_NEW_NAME)},
                        TRUE);
}

static void edit(const CbRequest *request) {
  cb_typing_open(request->editor->typing, cb_draft_for_editing(request->board), NULL);
}

static void enter(const CbRequest *request) {
  CbBoard *board = request->board;
  CbDraft draft = cb_draft_for_typing(board);
  if (draft.kind == CB_DRAFT_VALUE && board->marks.cursor.slot >= 0)
    extend_list(board, cb_insert_find_position(board, CB_INSERT_AT));
  if (draft.kind == CB_DRAFT_LINE)
    cb_typing_open(request->editor->typing, draft, NULL);
  else
    edit(request);
}

static void insert_above(const CbRequest *request) {
  cb_typing_open(request->editor->typing,
                 (CbDraft){request->board, CB_DRAFT_LINE, .mode = CB_INSERT_BEFORE}, NULL);
}

static void edit_note(const CbRequest *request) {
  cb_board_set_cursor(
      request->board,
      cb_cursor_on(request->block->note != NULL ? request->block : cb_block_line(request->block)),
      FALSE);
  cb_typing_open(request->editor->typing, (CbDraft){request->board, .kind = CB_DRAFT_NOTE}, NULL);
}

static void rename_declaration(const CbRequest *request) {
  const CbBlock *declaration = cb_board_find_declaration(request->board);
  if (declaration == NULL)
    return;
  cb_board_set_cursor(
      request->board,
      (CbCursor){declaration->id, cb_block_find_field(declaration, CB_FIELD_NEW_NAME)}, TRUE);
  edit(request);
}

/* The context menu's "Add …": an optional socket, or one more item of a list. */
static void add_part(const CbRequest *request) {
  guint slot = g_variant_get_int32(request->parameter);
  CbPosition end = {request->block, slot, request->block->slots[slot].count};
  if (cb_position_connector(end)->kind == CB_CONNECTOR_LIST)
    extend_list(request->board, end);
  else
    cb_board_set_cursor(request->board, cb_cursor_on(request->block->slots[slot].blocks[0]), TRUE);
  if (cb_board_get_block(request->board) != request->block)
    edit(request);
}

static gboolean is_in_open_list(const CbBlock *block) {
  const CbConnector *list = cb_block_connector(block);
  return list->kind == CB_CONNECTOR_LIST &&
         cb_position_length(cb_block_position(block)) < list->max;
}

/* An operator carries on from the value that is there; a comma adds to its list; and anything else
 * replaces it. */
gboolean cb_editor_type_key(CbEditor *editor, guint key, G_GNUC_UNUSED guint code,
                            GdkModifierType modifiers, GtkEventControllerKey *keys) {
  CbBoard *board = editor->board;
  gunichar character = gdk_keyval_to_unicode(key);
  if (!g_unichar_isgraph(character) ||
      (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)) ||
      cb_drag_is_active(editor->drag))
    return GDK_EVENT_PROPAGATE;
  const CbBlock *block = cb_board_get_block(board);
  CbDraft draft = cb_draft_for_typing(board);
  if (character == ',' && draft.kind != CB_DRAFT_LINE && is_in_open_list(block)) {
    extend_list(board, cb_position_after(block));
    return GDK_EVENT_STOP;
  }
  if (g_unichar_isalnum(character)) { /* the entry's input method may begin a word with it */
    cb_typing_open(editor->typing, draft, "");
    gtk_event_controller_key_forward(keys,
                                     gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(editor))));
    return GDK_EVENT_STOP;
  }
  gboolean carries_on = draft.kind == CB_DRAFT_VALUE && character < 128 &&
                        strchr("+-*/%<>=&|^[", (int)character) != NULL;
  g_autofree char *old = carries_on ? cb_draft_read(&draft) : g_strdup("");
  g_autoptr(GString) text = g_string_new(old);
  g_string_append(text, text->len > 0 && character != '[' ? " " : "");
  cb_typing_open(editor->typing, draft, g_string_append_unichar(text, character)->str);
  return GDK_EVENT_STOP;
}

static const CbAction actions[] = {
    {"enter", N_("Type a New Line, or Change a Value"), "Return KP_Enter space", .run = enter},
    {"insert-above", N_("Type a New Line Above"), "<Shift>Return", .run = insert_above},
    {"edit", N_("Edit as Text"), "F2", edit, .applies = cb_is_any_block},
    {"rename", N_("Rename"), "<Shift>F2", rename_declaration, .applies = cb_block_has_name},
    {"note", N_("Comment"), "<Control>m", edit_note, .applies = cb_is_any_block},
    {"add-part", NULL, NULL, add_part, cb_is_any_block, .parameter_type = "i"},
    {0},
};

const CbActionTable cb_typing_actions = {N_("Typing"), FALSE, actions};
