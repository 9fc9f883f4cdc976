/* Changes a text buffer into a new text by touching only the lines that differ, so that its scroll
 * position, layout and highlighting survive. */
#pragma once

#include <gtk/gtk.h>

/* `buffer` holds `before`. Returns how many bytes it had to insert. */
gsize cb_text_patch(GtkTextBuffer *buffer, const char *before, const char *after);
