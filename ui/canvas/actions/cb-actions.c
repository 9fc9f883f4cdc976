/* Turns the tables into GActions and key bindings. */
#include "ui/canvas/actions/cb-actions.h"

#include <string.h>

#include "ui/common/cb-signals.h"

static const CbActionTable *const tables[] = {&cb_cursor_actions,    &cb_typing_actions,
                                              &cb_clipboard_actions, &cb_block_actions,
                                              &cb_finding_actions,   &cb_view_actions};

#define FOR_EACH_ACTION(table, action)                                                             \
  for (const CbActionTable *const *table = tables; (table) < tables + G_N_ELEMENTS(tables);        \
       (table)++)                                                                                  \
    for (const CbAction *action = (*(table))->actions; (action)->name != NULL; (action)++)

gboolean cb_is_any_block(G_GNUC_UNUSED const CbBlock *block) { return TRUE; }

const CbAction *cb_actions_find(const char *name) {
  FOR_EACH_ACTION (table, action) {
    if (strcmp(action->name, name) == 0)
      return action;
  }
  g_return_val_if_reached(NULL);
}

GArray *cb_editor_list_shortcuts(void) {
  GArray *shortcuts = g_array_new(FALSE, FALSE, sizeof(CbShortcut));
  FOR_EACH_ACTION (table, action) {
    if (action->title == NULL || action->keys == NULL)
      continue;
    g_autofree char *first = g_strndup(action->keys, strcspn(action->keys, " "));
    CbShortcut shortcut = {(*table)->title, action->title, g_intern_string(first)};
    g_array_append_val(shortcuts, shortcut);
  }
  return shortcuts;
}

/* In the middle of a drag, any action only ends it. */
static void on_activate(CbEditor *editor, GVariant *parameter, GAction *source) {
  const CbAction *action = cb_actions_find(g_action_get_name(source));
  CbBoard *board = editor->board;
  if (cb_drag_is_active(editor->drag))
    cb_drag_cancel(editor->drag);
  else
    action->run(&(CbRequest){editor, board, board->document, cb_board_get_block(board),
                             action->variant, parameter});
}

static void enable(CbEditor *editor, const char *name, gboolean enabled) {
  g_simple_action_set_enabled(
      G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(editor->actions), name)), enabled);
}

static void update(CbEditor *editor) {
  const CbBlock *block = cb_board_get_block(editor->board);
  FOR_EACH_ACTION (table, action) {
    if (action->applies != NULL)
      enable(editor, action->name, block != NULL && action->applies(block));
  }
  enable(editor, "undo", cb_document_can_undo(editor->board->document));
  enable(editor, "redo", cb_document_can_redo(editor->board->document));
}

static void bind_keys(GtkEventController *controller, const CbAction *action) {
  g_autofree char *name = g_strconcat("editor.", action->name, NULL);
  g_auto(GStrv) keys = g_strsplit(action->keys != NULL ? action->keys : "", " ", -1);
  for (GStrv key = keys; *key != NULL; key++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new(gtk_shortcut_trigger_parse_string(*key), gtk_named_action_new(name)));
}

void cb_actions_install(CbEditor *editor) {
  GtkEventController *local = gtk_shortcut_controller_new(),
                     *global = gtk_shortcut_controller_new();
  GtkEventController *characters = gtk_event_controller_key_new();
  editor->actions = g_simple_action_group_new();
  FOR_EACH_ACTION (table, action) {
    g_autoptr(GSimpleAction) simple =
        g_simple_action_new(action->name, (const GVariantType *)action->parameter_type);
    CB_CONNECT(simple, "activate", on_activate, editor);
    g_action_map_add_action(G_ACTION_MAP(editor->actions), G_ACTION(simple));
    bind_keys((*table)->is_global ? global : local, action);
  }
  gtk_widget_insert_action_group(GTK_WIDGET(editor), "editor", G_ACTION_GROUP(editor->actions));
  gtk_shortcut_controller_set_scope(GTK_SHORTCUT_CONTROLLER(global), GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_widget_add_controller(GTK_WIDGET(editor), global);
  gtk_widget_add_controller(GTK_WIDGET(editor->canvas), local);
  CB_CONNECT(characters, "key-pressed", cb_editor_type_key, editor);
  gtk_widget_add_controller(GTK_WIDGET(editor->canvas), characters);
  CB_CONNECT(editor->board, "changed", update, editor);
  CB_CONNECT(editor->board, "cursor-moved", update, editor);
  update(editor);
}
