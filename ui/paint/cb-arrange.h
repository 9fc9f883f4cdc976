/* Where stacks stand. A stack at 0, 0 has not been given a place yet. */
#pragma once

#include "ui/paint/cb-scene.h"

/* Gives places, with no edit, to the stacks of a program that has just been opened. */
void cb_scene_arrange_if_new(CbScene *scene);
/* These two belong in an open change of the document. */
/* Puts all stacks in columns, in reading order. */
void cb_scene_tidy(CbScene *scene);
/* Gives places to stacks that have none, and moves others out of the way of those that changed. */
void cb_scene_make_room(CbScene *scene);
