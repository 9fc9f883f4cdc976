/* The entry that opens over a block, with its suggestions. It is a layer as large as the canvas. */
#pragma once

#include "ui/canvas/model/cb-draft.h"
#include "ui/canvas/view/cb-canvas.h"

#define CB_TYPE_TYPING (cb_typing_get_type())
G_DECLARE_FINAL_TYPE(CbTyping, cb_typing, CB, TYPING, GtkWidget)

CbTyping *cb_typing_new(CbCanvas *canvas);
/* Starts with `text`, or if that is NULL with what is there, selected. */
void cb_typing_open(CbTyping *self, CbDraft draft, const char *text);
