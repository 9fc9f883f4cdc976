/* The built-in lessons, for the start page. A click opens one through "win.open-file". */
#pragma once

#include <gtk/gtk.h>

GtkWidget *cb_lesson_list_new(void);
