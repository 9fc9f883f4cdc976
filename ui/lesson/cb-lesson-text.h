/* A lab's words as a label. They may hold `code`, **bold**, *italics* and lines that start "- ". */
#pragma once

#include <gtk/gtk.h>

/* Nothing else in `text` is markup. */
char *cb_lesson_markup(const char *text);
GtkWidget *cb_lesson_text_new(const char *text);
