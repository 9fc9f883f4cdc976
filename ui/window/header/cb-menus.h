/* The menus whose items are not known in advance. */
#pragma once

#include <gio/gio.h>

/* A submenu for each topic. */
void cb_menu_add_examples(GMenu *menu);
/* Keeps `menu` filled with the recent files. */
void cb_menu_follow_recent(GMenu *menu);
