/* The examples and the recent files as menu items. */
#include "ui/window/header/cb-menus.h"

#include <glib/gi18n.h>

#include "runtime/engine/cb-examples.h"
#include "ui/common/cb-widgets.h"
#include "ui/window/session/cb-origin.h"
#include "ui/window/session/cb-preferences.h"

void cb_menu_add_examples(GMenu *menu) {
  g_autoptr(GHashTable) topics =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
  for (guint i = 0; i < cb_examples()->len; i++) {
    const CbExample *example = cb_examples()->pdata[i];
    GMenu *topic = g_hash_table_lookup(topics, example->topic);
    if (topic == NULL) {
      topic = g_menu_new();
      g_hash_table_insert(topics, example->topic, topic);
      g_menu_append_submenu(menu, example->topic, G_MENU_MODEL(topic));
    }
    cb_menu_append(topic, example->title, "win.open-example", g_variant_new_string(example->name));
  }
}

static void list_recent(GMenu *menu) {
  g_menu_remove_all(menu);
  g_auto(GStrv) paths = cb_preferences_list_recent();
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename(*path);
    g_autofree char *folder = cb_path_describe_folder(*path);
    g_autofree char *label = g_strdup_printf("%s  (%s)", name, folder);
    cb_menu_append(menu, label, "win.open-file", g_variant_new_bytestring(*path));
  }
  if (paths[0] == NULL)
    g_menu_append(menu, _("No Recent Files"), "win.unavailable");
}

void cb_menu_follow_recent(GMenu *menu) {
  CB_CONNECT(cb_preferences(), "changed::recent-files", list_recent, menu);
  list_recent(menu);
}
