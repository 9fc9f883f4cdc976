/* An open program, with its history. Every change is made between cb_document_begin() and
 * cb_document_end(), and is one step of undo. A change that would touch a locked block, put a block
 * where it does not fit or pass a limit is taken back whole, so the tree is always valid.
 *
 * Properties, read-only: "modified", "can-undo", "can-redo".
 * Signals:
 *   "finishing" (CbDocument *): a change is about to end; a handler may add to it.
 *   "changed" (CbDocument *, gboolean meaning): after a change, undo or redo. `meaning` is FALSE
 *       when stacks were only moved or collapsed, so that the generated code is as it was. */
#pragma once

#include <glib-object.h>

#include "blocks/tree/cb-block.h"

#define CB_TYPE_DOCUMENT (cb_document_get_type())
G_DECLARE_FINAL_TYPE(CbDocument, cb_document, CB, DOCUMENT, GObject)

/* Takes over `program`; NULL gives an empty one. */
CbDocument *cb_document_new(CbBlock *program);
/* The same block for the document's whole life. Check it freely; change it only through here. */
CbBlock *cb_document_get_program(CbDocument *self);
/* NULL when the program holds no such block now. Takes constant time. */
CbBlock *cb_document_find(CbDocument *self, CbBlockId id);
/* A number that is new whenever anything inside the top-level block `top` has changed. */
guint cb_document_get_stamp(CbDocument *self, const CbBlock *top);

/* Undoing back to what was saved makes it unmodified again. */
gboolean cb_document_get_modified(CbDocument *self);
void cb_document_set_modified(CbDocument *self, gboolean modified);

gboolean cb_document_can_undo(CbDocument *self);
gboolean cb_document_can_redo(CbDocument *self);
void cb_document_undo(CbDocument *self);
void cb_document_redo(CbDocument *self);
/* A block inside a function at which the last undo or redo shows, or NULL. */
CbBlock *cb_document_get_touched(CbDocument *self);

/* Changes nest. A refused one is taken back to its own beginning, and `error` says why. */
void cb_document_begin(CbDocument *self);
gboolean cb_document_end(CbDocument *self, GError **error);
/* Ends a change by taking it back. */
void cb_document_cancel(CbDocument *self);
/* Makes the end of the open change fail with this message. */
void cb_document_refuse(CbDocument *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The steps that changes are made of; cb-edit.h has the changes that users make. Blocks that are
 * handed in are taken over, and those that leave the program live on in the history. */
void cb_document_insert(CbDocument *self, CbPosition position, CbBlock *block);
void cb_document_remove(CbDocument *self, CbPosition position, guint count);
/* Between lists and stacks. `to` counts as if the blocks had already left. */
void cb_document_move(CbDocument *self, CbPosition from, guint count, CbPosition to);
void cb_document_replace(CbDocument *self, CbBlock *block, CbBlock *replacement);
/* Two blocks, neither inside the other, change places. */
void cb_document_exchange(CbDocument *self, CbBlock *a, CbBlock *b);
void cb_document_set_field(CbDocument *self, CbBlock *block, guint slot, const char *text);
void cb_document_set_note(CbDocument *self, CbBlock *block, const char *note);
void cb_document_set_flag(CbDocument *self, CbBlock *block, CbBlockFlags flag, gboolean on);
void cb_document_place(CbDocument *self, CbBlock *top, int x, int y);

/* One whole change: takes over `program`, a changed copy of the document's (as Unfold, Make
 * parallel and Tune give), and replaces the stacks that differ. */
gboolean cb_document_adopt(CbDocument *self, CbBlock *program, GError **error);
