/* The main job, by pointer and keyboard alone: build a program, save it, reopen it, export it. */
#include "blocks/tree/cb-walk.h"
#include "tests/ui/window/cb-test-window.h"
#include "ui/window/code/cb-code-pane.h"
#include "ui/window/panels/cb-output.h"

static void type_line(const char *formula) {
  cb_desktop_type(formula);
  cb_desktop_keys("Return");
}

static CbScreenPoint on_the_canvas(CbEditor *editor, double across, double down) {
  GtkWidget *widget = GTK_WIDGET(editor);
  return cb_desktop_point(widget, across * gtk_widget_get_width(widget),
                          down * gtk_widget_get_height(widget));
}

static CbScreenPoint on_block(CbEditor *editor, const CbBlock *block) {
  graphene_rect_t bounds;
  ck_assert(cb_editor_find_bounds(editor, block->id, -1, &bounds));
  return cb_desktop_point(GTK_WIDGET(editor), bounds.origin.x + 10, bounds.origin.y + 10);
}

static void build_program(CbSession *session) {
  CbEditor *editor = cb_session_get_editor(session);
  cb_desktop_drag(cb_desktop_middle(cb_editor_find_offer(editor, "kernel")),
                  on_the_canvas(editor, 0.6, 0.6));
  g_autoptr(GPtrArray) kernels = cb_program_list(cb_session_get_program(session), CB_OP_KERNEL);
  ck_assert_uint_eq(kernels->len, 1);
  cb_desktop_click(on_block(editor, kernels->pdata[0]));
  type_line("a[threadIdx.x] = threadIdx.x * n");
  cb_desktop_keys("Escape");

  cb_desktop_click(on_block(editor, cb_program_main(cb_session_get_program(session))));
  type_line("managed float row[3]");
  type_line("my_kernel<<<1, 3>>>(row, 21)");
  type_line("cudaDeviceSynchronize()");
  type_line("printf(\"last: %g\", row[2])");
  cb_desktop_keys("Escape");
}

CB_TEST(the_first_line_of_a_new_program_goes_into_main) {
  CB_NEED_DESKTOP();
  CbWindow *window = cb_test_window_new();
  cb_desktop_keys("ctrl+n");
  CB_WAIT_UNTIL(cb_desktop_title_has("Untitled"));
  type_line("int first = 7");
  CB_WAIT_UNTIL(cb_test_pane_has(window, CB_TYPE_CODE_PANE, "int first = 7;"));
}

CB_TEST(a_program_is_built_saved_reopened_run_and_exported) {
  CB_NEED_DESKTOP();
  CbWindow *window = cb_test_window_new();
  CbSession *session = cb_window_get_session(window);
  cb_window_show_start_page(window);
  cb_desktop_click_on("New Program");
  build_program(session);

  g_autofree char *saved = cb_test_scratch_path("my first.cublocks");
  cb_desktop_keys("ctrl+s");
  cb_test_choose_file(saved);
  CB_WAIT_UNTIL(!cb_session_is_modified(session));
  cb_desktop_keys("ctrl+n");
  CB_WAIT_UNTIL(cb_desktop_title_has("Untitled"));
  cb_desktop_click_on("Open");
  cb_test_choose_file(saved);
  cb_test_await_file(window, saved);
  ck_assert(cb_test_pane_has(window, CB_TYPE_CODE_PANE, "__global__ void my_kernel("));
  cb_test_run_by(window, "F5");
  ck_assert(cb_test_pane_has(window, CB_TYPE_OUTPUT, "last: 42"));

  g_autofree char *exported = cb_test_scratch_path("first.cu");
  cb_desktop_click_on("Export…");
  cb_test_choose_file(exported);
  CB_WAIT_UNTIL(g_file_test(exported, G_FILE_TEST_EXISTS));
  CB_SKIP_UNLESS(cb_test_has_program("nvcc"), "nvcc");
  g_autofree char *built = cb_test_scratch_path("first");
  g_autoptr(CbTestRun) nvcc = CB_TEST_RUN("nvcc", "-Xcompiler", "-Wall", "-o", built, exported);
  ck_assert_str_eq(nvcc->err, "");
  ck_assert_int_eq(nvcc->status, 0);
}
