/* What the user has chosen, and what the window remembers. The schema beside this file lists it. */
#pragma once

#include <gio/gio.h>

/* Kept in cublocks/preferences.ini under the user's configuration folder. Never freed. */
GSettings *cb_preferences(void);
/* A text key's value, or NULL where it is empty. */
char *cb_preferences_get_text(const char *key);
/* Keeps a drop-down's or combo row's selection and an enum key the same. */
void cb_preferences_bind_choice(GObject *chooser, const char *key);

/* The files that still exist, latest first. */
GStrv cb_preferences_list_recent(void);
void cb_preferences_add_recent(const char *path);

/* An a{ss} from each server's destination to its launcher. */
GVariant *cb_preferences_list_servers(void);
/* Adds or changes a server; a NULL launcher removes it. */
void cb_preferences_set_server(const char *destination, const char *launcher);
