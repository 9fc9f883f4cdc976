/* All that the parts of one editor share. Read the fields freely, and change them through here.
 *
 * Signals:
 *   "replaced": it has another document.
 *   "changed": the scene or the theme has.
 *   "marked": the marks have.
 *   "cursor-moved" (gboolean reveal): the cursor or the selection has.
 *   "offer-changed": the palette's limit or libraries have.
 *   "message" (const char *text) */
#pragma once

#include "ui/canvas/model/cb-marks.h"

#define CB_TYPE_WORKSPACE (cb_workspace_get_type())
G_DECLARE_FINAL_TYPE(CbWorkspace, cb_workspace, CB, WORKSPACE, GObject)

struct _CbWorkspace {
  GObject parent_instance;
  CbDocument *document;
  CbScene *scene;
  CbMarks marks;
  CbTheme theme;
  CbBlockId anchor;       /* where a range of selected lines began */
  CbBlockId fallbacks[3]; /* where the cursor goes if its block vanishes */
  int x, y;               /* where new stacks go while the cursor is nowhere; 0, 0 for anywhere */
  GPtrArray *trash;       /* of clips, the newest last */
  GHashTable *libraries;  /* path → program */
  GStrv genera;           /* that may be offered, or NULL for all */
};

CbWorkspace *cb_workspace_new(void);
void cb_workspace_set_document(CbWorkspace *self, CbDocument *document);
void cb_workspace_set_theme(CbWorkspace *self, CbTheme theme);
void cb_workspace_set_genera(CbWorkspace *self, const char *const *genera);
gboolean cb_workspace_add_library(CbWorkspace *self, const char *path, GError **error);
void cb_workspace_say(CbWorkspace *self, const char *text);

static inline CbBlock *cb_workspace_find(CbWorkspace *self, CbBlockId id) {
  return cb_document_find(self->document, id);
}

/* Ends the document's open change, and tells the user if it is refused. */
gboolean cb_workspace_commit(CbWorkspace *self);
/* Shows the document as it is in the middle of a change, or after one was taken back. */
void cb_workspace_refresh(CbWorkspace *self);
/* Call this after changing `marks`. */
void cb_workspace_mark(CbWorkspace *self);
/* One change, which keeps what it deletes in the trash. */
gboolean cb_workspace_delete(CbWorkspace *self, const GPtrArray *blocks);

/* The block under the cursor, or NULL. */
CbBlock *cb_workspace_get_block(CbWorkspace *self);
/* What that block declares or names. If it is nothing, the user is told. */
CbBlock *cb_workspace_find_declaration(CbWorkspace *self);
/* As cb_cursor_next_line(), from the cursor. */
CbPosition cb_workspace_get_next_line(CbWorkspace *self);
/* Selects its block alone. */
void cb_workspace_set_cursor(CbWorkspace *self, CbCursor cursor, gboolean reveal);
void cb_workspace_toggle(CbWorkspace *self, CbBlock *block);
/* Selects the lines from the anchor to `block`, at the level where they are neighbours. */
void cb_workspace_extend(CbWorkspace *self, CbBlock *block);
void cb_workspace_select_all(CbWorkspace *self, const GPtrArray *blocks);
/* In the program's order, and none inside another. The caller frees the array. */
GPtrArray *cb_workspace_list_selected(CbWorkspace *self);
