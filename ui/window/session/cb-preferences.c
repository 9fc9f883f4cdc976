/* Preferences in a key file, so that they need neither a session bus nor an installed schema. */
#include "ui/window/session/cb-preferences.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

#include "runtime/engine/cb-paths.h"

#define MAX_RECENT 8

static GSettings *open_preferences(void) {
  g_autofree char *program = cb_helper_path("cublocks-window");
  g_autofree char *folder = g_path_get_dirname(program);
  g_autoptr(GError) error = NULL;
  g_autoptr(GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory(folder, NULL, TRUE, &error);
  if (source == NULL)
    g_error("cuBlocks is not installed whole: %s", error->message);
  g_autoptr(GSettingsSchema) schema =
      g_settings_schema_source_lookup(source, "org.cublocks.cuBlocks", FALSE);
  g_autofree char *path =
      g_build_filename(g_get_user_config_dir(), "cublocks", "preferences.ini", NULL);
  g_autoptr(GSettingsBackend) backend =
      g_keyfile_settings_backend_new(path, "/cublocks/", "window");
  return g_settings_new_full(schema, backend, NULL);
}

GSettings *cb_preferences(void) {
  static GSettings *preferences;
  if (preferences == NULL)
    preferences = open_preferences();
  return preferences;
}

char *cb_preferences_get_text(const char *key) {
  g_autofree char *text = g_settings_get_string(cb_preferences(), key);
  return *text != '\0' ? g_steal_pointer(&text) : NULL;
}

/* As byte strings, since a file's name need not be UTF-8. */
static GStrv read_recent(void) {
  GStrv paths;
  g_settings_get(cb_preferences(), "recent-files", "^aay", &paths);
  return paths;
}

GStrv cb_preferences_list_recent(void) {
  g_auto(GStrv) paths = read_recent();
  g_autoptr(GStrvBuilder) existing = g_strv_builder_new();
  for (char **path = paths; *path != NULL; path++)
    if (g_file_test(*path, G_FILE_TEST_EXISTS))
      g_strv_builder_add(existing, *path);
  return g_strv_builder_end(existing);
}

void cb_preferences_add_recent(const char *path) {
  g_auto(GStrv) earlier = read_recent();
  const char *paths[MAX_RECENT + 1] = {path};
  guint count = 1;
  for (char **other = earlier; *other != NULL && count < MAX_RECENT; other++)
    if (!g_str_equal(*other, path))
      paths[count++] = *other;
  g_settings_set(cb_preferences(), "recent-files", "^aay", paths);
}

GVariant *cb_preferences_list_servers(void) {
  return g_settings_get_value(cb_preferences(), "servers");
}

void cb_preferences_set_server(const char *destination, const char *launcher) {
  g_autoptr(GVariant) servers = cb_preferences_list_servers();
  GVariantBuilder changed;
  g_variant_builder_init(&changed, G_VARIANT_TYPE("a{ss}"));
  GVariantIter iter;
  g_variant_iter_init(&iter, servers);
  for (const char *other, *its; g_variant_iter_next(&iter, "{&s&s}", &other, &its);)
    if (!g_str_equal(other, destination))
      g_variant_builder_add(&changed, "{ss}", other, its);
  if (launcher != NULL)
    g_variant_builder_add(&changed, "{ss}", destination, launcher);

  g_autofree char *chosen = cb_preferences_get_text("server");
  if (launcher == NULL && g_strcmp0(chosen, destination) == 0) {
    g_settings_reset(cb_preferences(), "server");
    g_settings_reset(cb_preferences(), "engine");
  }
  g_settings_set_value(cb_preferences(), "servers", g_variant_builder_end(&changed));
}

static gboolean read_choice(GValue *selected, G_GNUC_UNUSED GVariant *stored, gpointer key) {
  g_value_set_uint(selected, g_settings_get_enum(cb_preferences(), key));
  return TRUE;
}

static void write_choice(GObject *chooser, G_GNUC_UNUSED GParamSpec *property, const char *key) {
  guint selected;
  g_object_get(chooser, "selected", &selected, NULL);
  if ((int)selected != g_settings_get_enum(cb_preferences(), key))
    g_settings_set_enum(cb_preferences(), key, (int)selected);
}

void cb_preferences_bind_choice(GObject *chooser, const char *key) {
  gpointer kept = (gpointer)g_intern_string(key);
  g_settings_bind_with_mapping(cb_preferences(), key, chooser, "selected", G_SETTINGS_BIND_GET,
                               read_choice, NULL, kept, NULL);
  g_signal_connect(chooser, "notify::selected", G_CALLBACK(write_choice), kept);
}
