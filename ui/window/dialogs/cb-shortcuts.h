/* The window's keys, and the window that lists them with the editor's. */
#pragma once

#include <gtk/gtk.h>

void cb_shortcuts_bind(GtkApplication *application);
void cb_shortcuts_present(GtkWindow *parent);
