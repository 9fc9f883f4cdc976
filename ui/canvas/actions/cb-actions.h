/* Everything that a key, a menu or a button can ask of the editor. Each action stands in one table,
 * which also feeds the key bindings, the context menu and the shortcuts window. */
#pragma once

#include "ui/canvas/cb-editor-private.h"

/* What an action is asked to work on. */
typedef struct {
  CbEditor *editor;
  CbBoard *board;
  CbDocument *document;
  CbBlock *block; /* under the cursor, or NULL */
  int variant;    /* from the table */
  GVariant *parameter;
} CbRequest;

typedef struct {
  const char *name;
  const char *title; /* to be translated; NULL keeps it out of the shortcuts window */
  const char *keys;  /* accelerators with spaces between, the best known first; or NULL */
  void (*run)(const CbRequest *request);
  /* NULL for always. Otherwise the cursor must be on a block, and this must accept it. */
  gboolean (*applies)(const CbBlock *block);
  int variant;
  const char *parameter_type;
} CbAction;

typedef struct {
  const char *title;
  gboolean is_global;      /* its keys work wherever the focus is in the window */
  const CbAction *actions; /* up to one with no name */
} CbActionTable;

extern const CbActionTable cb_cursor_actions, cb_typing_actions, cb_clipboard_actions,
    cb_block_actions, cb_finding_actions, cb_view_actions;

void cb_actions_install(CbEditor *editor);
const CbAction *cb_actions_find(const char *name);

gboolean cb_is_any_block(const CbBlock *block);

/* For the canvas's key controller: a character starts typing. */
gboolean cb_editor_type_key(CbEditor *editor, guint key, guint code, GdkModifierType modifiers,
                            GtkEventControllerKey *keys);
/* The context menu, for a block or for the open canvas. */
GMenuModel *cb_context_menu_new(const CbBlock *block);
