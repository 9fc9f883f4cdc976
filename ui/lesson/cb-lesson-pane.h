/* A lab beside the canvas: its text, its hints, and Check, which grades the session's program. */
#pragma once

#include <adwaita.h>

#include "runtime/lab/cb-lab.h"
#include "ui/window/session/cb-session.h"

#define CB_TYPE_LESSON_PANE (cb_lesson_pane_get_type())
G_DECLARE_FINAL_TYPE(CbLessonPane, cb_lesson_pane, CB, LESSON_PANE, AdwBin)

/* `lab` is sealed, or NULL to say that the answer's lab is missing. */
GtkWidget *cb_lesson_pane_new(CbSession *session, CbLab *lab);
CbLab *cb_lesson_pane_get_lab(CbLessonPane *self);
/* Always in the simulator, and off the UI thread. */
void cb_lesson_pane_check(CbLessonPane *self);
