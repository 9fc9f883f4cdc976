/* Preferences: appearance, compilers and limits, and servers. */
#pragma once

#include <adwaita.h>

#define CB_TYPE_PREFERENCES_WINDOW (cb_preferences_window_get_type())
G_DECLARE_FINAL_TYPE(CbPreferencesWindow, cb_preferences_window, CB, PREFERENCES_WINDOW,
                     AdwPreferencesWindow)

/* `page` is "appearance", "running" or "servers". */
void cb_preferences_window_present(GtkWindow *parent, const char *page);
