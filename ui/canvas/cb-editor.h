/* The block editor as one widget: palette, canvas, minimap, outline, find bar and trash.
 * It follows libadwaita's dark and high-contrast styles by itself.
 *
 * Properties, to bind to preferences: "color-blind" and "show-minimap" (booleans), and
 * "palette-width" (int, in pixels).
 * Signals:
 *   "selection-changed" (CbEditor *)
 *   "breakpoints-changed" (CbEditor *)
 *   "message" (CbEditor *, const char *text): plain text for a toast, such as why an edit failed.
 *   "save-picture" (CbEditor *, guint block): the user wants a picture of that stack. */
#pragma once

#include <gtk/gtk.h>

#include "blocks/check/cb-diagnostic.h"
#include "blocks/edit/cb-document.h"
#include "ui/paint/cb-theme.h"

#define CB_TYPE_EDITOR (cb_editor_get_type())
G_DECLARE_FINAL_TYPE(CbEditor, cb_editor, CB, EDITOR, GtkWidget)

/* It starts on an empty document. Grabbing its focus focuses the canvas. */
GtkWidget *cb_editor_new(void);
/* A program that was never laid out is arranged, which is no edit. */
void cb_editor_set_document(CbEditor *self, CbDocument *document);
CbDocument *cb_editor_get_document(CbEditor *self);
CbTheme cb_editor_get_theme(CbEditor *self);

/* Insert this as "editor" in the window, for its buttons and menus: undo, redo, cut, copy, paste,
 * duplicate, delete, select-all, find, search-palette, outline, trash, tidy, zoom-in, zoom-out,
 * zoom-reset, zoom-fit and more. The editor binds their keys itself. */
GActionGroup *cb_editor_get_actions(CbEditor *self);

typedef struct {
  const char *group, *title; /* pass them through gettext */
  const char *accelerator;   /* as a GtkShortcutsShortcut takes it */
} CbShortcut;

/* Every key of the editor, group by group, for the shortcuts window. Free it with g_array_unref. */
GArray *cb_editor_list_shortcuts(void);

/* The block under the cursor, or 0. */
CbBlockId cb_editor_get_selected(CbEditor *self);
/* Selects a block and scrolls to it, without taking the focus. 0 selects nothing. */
void cb_editor_select(CbEditor *self, CbBlockId block);
void cb_editor_reveal(CbEditor *self, CbBlockId block);

/* For pointing at things. Where a block's first row is drawn in the editor, or with a `slot` other
 * than -1 that field; FALSE if there is no such block. */
gboolean cb_editor_find_bounds(CbEditor *self, CbBlockId block, int slot, graphene_rect_t *bounds);
/* The first block that the palette shows whose words begin with `title`, or NULL. */
GtkWidget *cb_editor_find_offer(CbEditor *self, const char *title);

/* Marks each on its block, with its message as a tooltip. It keeps a copy; NULL clears. */
void cb_editor_set_diagnostics(CbEditor *self, const CbDiagnostics *diagnostics);

/* The user toggles breakpoints with F9 or from a statement's menu. */
void cb_editor_set_breakpoint(CbEditor *self, CbBlockId block, gboolean on);
/* Of CbBlockId; those whose block is gone are left out. Free it with g_array_unref. */
GArray *cb_editor_list_breakpoints(CbEditor *self);
/* Highlights the block at which a run is paused, and scrolls to it. 0 clears. */
void cb_editor_set_current(CbEditor *self, CbBlockId block);

typedef struct {
  CbBlockId block;
  double heat;       /* 0 to 1 */
  const char *label; /* a few words to show beside the block's line, or NULL */
} CbHeat;

/* It keeps a copy; none clears. */
void cb_editor_set_heat(CbEditor *self, const CbHeat *heat, guint count);

/* Offers only these genera, by name and NULL-terminated, as a lab asks. NULL offers all. */
void cb_editor_limit_palette(CbEditor *self, const char *const *genera);
/* Offers the functions of a library file, which is any .cublocks file, in the palette. The user's
 * own library is always there. */
gboolean cb_editor_add_library(CbEditor *self, const char *path, GError **error);
