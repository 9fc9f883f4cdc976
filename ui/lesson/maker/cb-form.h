/* Controls that write straight into a part of the lab that is being made, which must outlive them.
 * After each change they activate CB_FORM_CHANGED, an action of the lab maker around them. */
#pragma once

#include <adwaita.h>

#define CB_FORM_CHANGED "maker.changed"

void cb_form_changed(gpointer control);

/* Text is interned. */
GtkWidget *cb_form_entry_new(const char *title, const char **text);
GtkWidget *cb_form_switch_new(const char *title, const char *subtitle, gboolean *flag);
GtkWidget *cb_form_spin_new(const char *name, double *number);
/* A row with `control` at its end. */
GtkWidget *cb_form_row_new(const char *title, const char *subtitle, GtkWidget *control);

/* Fills `list` with the interned parts of `text` that are not blank. */
void cb_form_split(const char *text, const char *separator, GPtrArray *list);
char *cb_form_join(const GPtrArray *list, const char *separator);
