/* What a screen reader sees of the canvas. The focus rests on an invisible tree item that describes
 * the cursor's block; two such items take turns, so that every move is announced and a program of
 * any size costs two widgets. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/model/cb-board.h"

typedef struct CbReader CbReader;

CbReader *cb_reader_new(GtkWidget *canvas, CbBoard *board);
void cb_reader_free(CbReader *self);
void cb_reader_announce(CbReader *self);
void cb_reader_allocate(CbReader *self, CbRect bounds);
gboolean cb_reader_grab_focus(CbReader *self);

/* What is said of the cursor's place. */
char *cb_reader_describe(CbBoard *board);
