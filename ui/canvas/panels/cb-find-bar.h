/* Finds text in the program's blocks, or steps through the uses of a name. */
#pragma once

#include <adwaita.h>

#include "ui/canvas/view/cb-canvas.h"

#define CB_TYPE_FIND_BAR (cb_find_bar_get_type())
G_DECLARE_FINAL_TYPE(CbFindBar, cb_find_bar, CB, FIND_BAR, AdwBin)

CbFindBar *cb_find_bar_new(CbCanvas *canvas);
void cb_find_bar_open(CbFindBar *self);
void cb_find_bar_show_uses(CbFindBar *self, const CbBlock *declaration);
void cb_find_bar_step(CbFindBar *self, gboolean forwards);
