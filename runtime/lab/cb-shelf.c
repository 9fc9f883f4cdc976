/* Lessons are installed with cuBlocks. Other labs, and an empty file for each that was passed, are
 * in the user's data folder. */
#include "runtime/lab/cb-shelf.h"

#include <glib/gstdio.h>

#include "blocks/file/cb-file.h"
#include "runtime/engine/cb-paths.h"
#include "runtime/lab/answer/cb-answer.h"
#include "runtime/lab/format/cb-lab-file.h"

static int compare_lessons(gconstpointer a, gconstpointer b) {
  return strcmp((*(const CbLesson *const *)a)->path, (*(const CbLesson *const *)b)->path);
}

static void add_lesson(GPtrArray *lessons, const char *path) {
  g_autoptr(GError) error = NULL;
  CbLab *lab = cb_lab_load(path, &error);
  if (lab != NULL)
    g_ptr_array_add(lessons, g_memdup2(&(CbLesson){g_strdup(path), lab}, sizeof(CbLesson)));
  else
    g_warning("%s", error->message);
}

static gpointer read_lessons(G_GNUC_UNUSED gpointer unused) {
  GPtrArray *lessons = g_ptr_array_new();
  g_autofree char *folder = cb_data_path("lessons");
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    if (cb_path_is_lab(path))
      add_lesson(lessons, path);
  }
  g_ptr_array_sort(lessons, compare_lessons);
  return lessons;
}

const GPtrArray *cb_lessons(void) {
  static GOnce once = G_ONCE_INIT;
  return g_once(&once, read_lessons, NULL);
}

gboolean cb_path_is_lesson(const char *path) {
  g_autofree char *folder = cb_data_path("lessons");
  return path != NULL && g_str_has_prefix(path, folder);
}

static const CbLesson *find_lesson(const char *id, guint further) {
  const GPtrArray *lessons = cb_lessons();
  for (guint i = 0; i + further < lessons->len; i++)
    if (g_str_equal(((const CbLesson *)lessons->pdata[i])->lab->id, id))
      return lessons->pdata[i + further];
  return NULL;
}

const CbLesson *cb_lesson_find(const char *id) { return find_lesson(id, 0); }
const CbLesson *cb_lesson_after(const char *id) { return find_lesson(id, 1); }

static char *shelf_path(const char *id, const char *suffix) {
  return g_strconcat(g_get_user_data_dir(), "/cublocks/labs/", id, suffix, NULL);
}

static gboolean put(const char *id, const char *suffix, GBytes *bytes, GError **error) {
  g_autofree char *path = shelf_path(id, suffix);
  g_autofree char *folder = g_path_get_dirname(path);
  g_mkdir_with_parents(folder, 0700); /* writing tells of a failure */
  return cb_file_write(path, bytes, error);
}

gboolean cb_shelf_keep(const CbLab *lab, GError **error) {
  const CbLesson *lesson = cb_lesson_find(lab->id);
  if (lesson != NULL && cb_lab_equal(lesson->lab, lab)) { /* a copy would outlive an upgrade */
    g_autofree char *path = shelf_path(lab->id, CB_LAB_SUFFIX);
    g_remove(path);
    return TRUE;
  }
  g_autoptr(GBytes) bytes = cb_lab_write(lab);
  return put(lab->id, CB_LAB_SUFFIX, bytes, error);
}

CbLab *cb_shelf_find(const CbBlock *answer) {
  const char *id = cb_answer_get_lab(answer);
  if (id == NULL || !cb_lab_id_is_valid(id))
    return NULL;
  g_autofree char *path = shelf_path(id, CB_LAB_SUFFIX);
  g_autoptr(CbLab) kept = cb_lab_load(path, NULL);
  if (kept != NULL && kept->starter != NULL)
    return g_steal_pointer(&kept);
  const CbLesson *lesson = cb_lesson_find(id);
  return lesson != NULL ? cb_lab_ref(lesson->lab) : NULL;
}

gboolean cb_shelf_is_passed(const char *id) {
  g_autofree char *path = shelf_path(id, ".passed");
  return g_file_test(path, G_FILE_TEST_EXISTS);
}

gboolean cb_shelf_set_passed(const char *id, GError **error) {
  g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
  return put(id, ".passed", nothing, error);
}
