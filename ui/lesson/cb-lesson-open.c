/* Runs on the thread that reads a file. */
#include "ui/lesson/cb-lesson-open.h"

#include "runtime/lab/answer/cb-answer.h"
#include "runtime/lab/cb-shelf.h"
#include "runtime/lab/format/cb-lab-file.h"

static CbOpened *open_lab(const char *path, GError **error) {
  g_autoptr(CbLab) lab = cb_lab_load(path, error);
  if (lab == NULL || (lab->solution == NULL && !cb_shelf_keep(lab, error)))
    return NULL;
  CbOpened *opened = g_new0(CbOpened, 1);
  opened->program = lab->solution != NULL ? g_steal_pointer(&lab->solution) : cb_answer_new(lab);
  opened->diagnostics = cb_diagnostics_new();
  return opened;
}

CbOpened *cb_lesson_open(const char *path, GCancellable *cancellable, GError **error) {
  if (cb_path_is_lab(path))
    return open_lab(path, error);
  CbOpened *opened = cb_open(path, CB_OPEN_PLAIN, cancellable, error);
  g_autoptr(CbLab) lab =
      opened != NULL && opened->program != NULL ? cb_shelf_find(opened->program) : NULL;
  CbBlock *grafted = lab != NULL ? cb_answer_graft(lab, opened->program, NULL) : NULL;
  if (grafted != NULL) {
    cb_block_free(opened->program);
    opened->program = grafted;
  }
  return opened;
}
