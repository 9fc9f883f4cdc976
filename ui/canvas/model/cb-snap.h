/* Where dragged blocks would go if they were dropped now. */
#pragma once

#include "blocks/edit/cb-edit.h"
#include "ui/paint/cb-scene.h"

typedef struct {
  CbDrop drop;
  CbSpot spot; /* the socket, the button or the mouth; nothing when no place is near */
  CbRect mark; /* on the canvas: the socket, the gap, or the lines that would be wrapped */
} CbSnap;

/* `dragged` has its top left corner at `corner`'s x and y, and is held at `pointer`'s. */
CbSnap cb_snap_find(const CbScene *scene, const CbStack *dragged, CbRect corner, CbRect pointer);
void cb_snap_apply(const CbSnap *snap, CbDocument *document, const CbStack *dragged);
/* In the canvas's coordinates; it reaches CB_SNAP_REACH beyond the mark. */
void cb_snap_paint(const CbSnap *snap, cairo_t *cr, CbTheme theme);

#define CB_SNAP_REACH 24
