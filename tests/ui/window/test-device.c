/* What needs a GPU, on the stand-in driver: it compiles for real, and makes its times up. */
#include "blocks/formula/cb-formula.h"
#include "tests/ui/window/cb-test-window.h"
#include "ui/window/session/cb-preferences.h"

#define LOOP                                                                                       \
  "main { host float a[5000]; @parallel([@range(i, 0, 5000)]) { a[i] = i + 7; } {} @print(a[0]); }"

static CbWindow *open_on_the_stand_in(void) {
  g_autofree char *driver = cb_test_build_path("tests/runtime/engine/driver");
  g_setenv("LD_LIBRARY_PATH", driver, TRUE);
  g_unsetenv("CUDA_VISIBLE_DEVICES");
  g_autofree char *path = cb_test_save_program("loop.cublocks", LOOP);
  CbWindow *window = cb_test_window_open(path);
  g_settings_set_enum(cb_preferences(), "engine", CB_ENGINE_CUDA);
  cb_desktop_click_on("Timings");
  return window;
}

static gboolean is_tuned(CbWindow *window) {
  g_autofree char *formula =
      cb_formula_write(cb_session_get_program(cb_window_get_session(window)));
  return strstr(formula, "@threads-per-block") != NULL;
}

CB_TEST(a_parallel_loop_is_timed_compared_and_tuned) {
  CB_SKIP_UNLESS(cb_test_has_program("nvcc"), "the CUDA toolkit");
  CB_NEED_DESKTOP();
  CbWindow *window = open_on_the_stand_in();
  CbRunner *runner = cb_window_get_runner(window);
  cb_test_run_by(window, "F5");
  ck_assert(cb_test_shows(window, "Occupancy") && cb_test_shows(window, "not checked"));
  cb_desktop_click_on("Compare with the CPU");
  CB_WAIT_UNTIL(cb_test_shows(window, "with the copies"));

  /* With no turn of the main loop between, so that the edit surely comes first. */
  cb_runner_start(runner, CB_JOB_TUNE);
  cb_test_edit_number(window, "7", "8");
  CB_WAIT_UNTIL(cb_test_shows(window, "edited meanwhile"));
  ck_assert(!is_tuned(window));

  cb_desktop_click_on("Timings");
  cb_desktop_click_on("Tune");
  CB_WAIT_UNTIL(is_tuned(window));
  cb_desktop_click_on("Undo");
  ck_assert(!is_tuned(window));
}
