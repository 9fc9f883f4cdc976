/* The labs that the window can find by their ids: the built-in lessons, and those that the user has
 * opened. It also remembers which the user has passed. */
#pragma once

#include "runtime/lab/cb-lab.h"

typedef struct {
  char *path;
  CbLab *lab;
} CbLesson;

/* Of CbLesson, in the course's order. Read once, and never freed. */
const GPtrArray *cb_lessons(void);
/* `path` may be NULL. */
gboolean cb_path_is_lesson(const char *path);
/* The lesson with this id, and the one after it; or NULL. */
const CbLesson *cb_lesson_find(const char *id);
const CbLesson *cb_lesson_after(const char *id);

/* Keeps a copy of a sealed lab, in place of any earlier one with its id. */
gboolean cb_shelf_keep(const CbLab *lab, GError **error);
/* The sealed lab that a program answers, as it was last opened; or NULL. */
CbLab *cb_shelf_find(const CbBlock *answer);

gboolean cb_shelf_is_passed(const char *id);
gboolean cb_shelf_set_passed(const char *id, GError **error);
