/* What the mouse, a touchpad and a finger do on the canvas. */
#pragma once

#include "ui/canvas/view/cb-drag.h"

/* Lasts as long as the canvas. It asks for menus and typing through the editor's actions. */
void cb_pointer_attach(CbCanvas *canvas, CbDrag *drag);
