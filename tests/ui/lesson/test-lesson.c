/* A student's way through a lesson, with real events. */
#include "blocks/formula/cb-formula.h"
#include "blocks/tree/cb-walk.h"
#include "runtime/lab/cb-shelf.h"
#include "tests/runtime/lab/cb-lab-test.h"
#include "tests/ui/window/cb-test-window.h"
#include "ui/lesson/cb-lesson-text.h"
#include "ui/window/code/cb-code-pane.h"
#include "ui/window/session/cb-preferences.h"

static CbBlock *program_of(CbWindow *window) {
  return cb_session_get_program(cb_window_get_session(window));
}

static gboolean holds(CbWindow *window, const char *formula) {
  g_autofree char *text = cb_formula_write(program_of(window));
  return strstr(text, formula) != NULL;
}

static void type_into_gap(CbWindow *window, const char *formula) {
  CB_WALK (walk, program_of(window))
    if (cb_block_is_hole(walk.block) && !(walk.block->flags & CB_BLOCK_LOCKED))
      cb_session_show_block(cb_window_get_session(window), walk.block->id);
  cb_desktop_keys("alt+0");
  cb_desktop_type(formula);
  cb_desktop_keys("Return");
}

CB_TEST(a_lesson_is_opened_hinted_failed_and_passed) {
  CB_NEED_DESKTOP();
  CbWindow *window = cb_test_window_new();
  cb_window_show_start_page(window);
  cb_desktop_click_on("1. Which thread am I?");
  CB_WAIT_UNTIL(cb_test_shows(window, "Your task."));
  cb_desktop_click_on("Hint");
  CB_WAIT_UNTIL(cb_test_shows(window, "Every block before yours"));
  ck_assert(!cb_test_shows(window, "Multiply the block index"));

  type_into_gap(window, "threadIdx.x");
  cb_desktop_click_on("Check");
  CB_WAIT_UNTIL(cb_test_shows(window, "Score: 1 of 3"));
  ck_assert(cb_test_shows(window, "starts again from 0"));
  cb_desktop_keys("ctrl+z");
  CB_WAIT_UNTIL(cb_test_shows(window, "Changed since the last check"));

  type_into_gap(window, "blockIdx.x * blockDim.x + threadIdx.x");
  cb_desktop_keys("F4");
  CB_WAIT_UNTIL(cb_test_shows(window, "Every test passes"));
  ck_assert(cb_shelf_is_passed("which-thread"));

  cb_desktop_click_on("Next Lesson");
  cb_test_answer("Discard");
  CB_WAIT_UNTIL(cb_test_shows(window, "Threads to spare"));
}

CB_TEST(the_code_that_a_lesson_hides_comes_back_with_one_key) {
  CB_NEED_DESKTOP();
  CbWindow *window = cb_test_window_new();
  cb_window_show_start_page(window);
  cb_desktop_click_on("1. Which thread am I?");
  CB_WAIT_UNTIL(cb_test_shows(window, "Your task."));
  ck_assert_ptr_null(cb_test_find_type(window, CB_TYPE_CODE_PANE));
  ck_assert(g_settings_get_boolean(cb_preferences(), "show-code"));
  cb_desktop_keys("ctrl+b");
  CB_WAIT_UNTIL(cb_test_find_type(window, CB_TYPE_CODE_PANE) != NULL);
}

static char *export_as(const char *name, const char *title) {
  g_autoptr(CbLab) lab = cb_test_lab("spare-threads");
  lab->id = "week-1";
  lab->title = title;
  g_autoptr(CbLab) sealed = cb_test_seal(lab);
  g_autoptr(CbLab) copy = cb_lab_for_students(sealed, NULL, NULL);
  char *path = cb_test_scratch_path(name);
  ck_assert(cb_lab_save(copy, path, NULL));
  return path;
}

CB_TEST(an_answer_waits_for_its_lab_and_survives_a_corrected_one) {
  CB_NEED_DESKTOP();
  g_autoptr(CbLab) lab = cb_test_lab("spare-threads");
  lab->id = "week-1";
  g_autoptr(CbBlock) answer = cb_test_solve(lab, "i < n", "n > i");
  g_autofree char *path = cb_test_scratch_path("answer.cublocks");
  cb_test_put_answer("/", path, answer);
  CbWindow *window = cb_test_window_open(path);
  CB_WAIT_UNTIL(cb_test_shows(window, "The Lab Is Not Here"));

  static const char *const titles[] = {"First version", "Corrected version"};
  for (guint i = 0; i < G_N_ELEMENTS(titles); i++) {
    g_autofree char *handout = export_as("week-1.cblab", titles[i]);
    cb_window_open_file(window, handout);
    CB_WAIT_UNTIL(cb_test_shows(window, titles[i]));
    ck_assert(holds(window, "n > i"));
    ck_assert_str_eq(cb_session_get_origin(cb_window_get_session(window))->path, path);
  }
  cb_desktop_click_on("Check");
  CB_WAIT_UNTIL(cb_test_shows(window, "Grading adds hidden ones"));
}

CB_TEST(a_labs_text_is_never_markup_of_its_own) {
  g_autofree char *markup = cb_lesson_markup("- **a** <b> & `x * y * **z**` 2 * 3 * 4 *it* `open");
  g_autofree char *text = NULL;
  ck_assert(pango_parse_markup(markup, -1, 0, NULL, &text, NULL, NULL));
  ck_assert_str_eq(text, "• a <b> & x * y * **z** 2 * 3 * 4 it `open");
}
