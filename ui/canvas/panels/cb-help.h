/* What a block does, where it may stand, the CUDA that it makes, and OpenCL's word for it. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/model/cb-board.h"

/* A popover, for a block of the document or of the palette. */
GtkWidget *cb_help_new(CbBoard *board, const CbBlock *block);
