/* Finds blocks on the screen. */
#include "tests/ui/canvas/cb-test-editor.h"

/* Inside the padding of a statement, where it has no field. */
#define GRIP_X 5
#define GRIP_Y 10

CbEditor *cb_test_editor_new(const char *formula) {
  CbEditor *editor = CB_EDITOR(cb_editor_new());
  g_autoptr(CbDocument) document = cb_test_document(formula);
  cb_editor_set_document(editor, document);
  GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", editor, "default-width", 1000,
                                   "default-height", 640, NULL);
  gtk_widget_grab_focus(GTK_WIDGET(editor));
  cb_desktop_show(window);
  return editor;
}

CbScreenPoint cb_test_editor_point(CbEditor *editor, const char *start) {
  graphene_rect_t bounds;
  ck_assert(cb_editor_find_bounds(editor, cb_test_pick(cb_editor_get_document(editor), start)->id,
                                  -1, &bounds));
  return cb_desktop_point(GTK_WIDGET(editor), bounds.origin.x + GRIP_X, bounds.origin.y + GRIP_Y);
}

CbScreenPoint cb_test_editor_offer(CbEditor *editor, const char *title) {
  CB_WAIT_UNTIL(cb_editor_find_offer(editor, title) != NULL);
  cb_desktop_settle();
  return cb_desktop_point(cb_editor_find_offer(editor, title), GRIP_X, GRIP_Y);
}

void cb_test_editor_assert(CbEditor *editor, const char *formula) {
  cb_test_assert_program(cb_editor_get_document(editor), formula);
}
