/* Times the whole window on programs of several sizes: opening one, and an edit's way to the canvas
 * and the code pane. It prints the CPU time of all threads, which other load hardly changes. */
#include <sys/resource.h>

#include "blocks/tree/cb-walk.h"
#include "tests/ui/window/cb-test-window.h"

#define EDITS 21
#define BLOCKS_IN_A_KERNEL 100

static const guint sizes[] = {1000, 10000, 100000};

static double cpu_ms(void) {
  struct timespec cpu;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &cpu);
  return cpu.tv_sec * 1e3 + cpu.tv_nsec / 1e6;
}

static int by_value(const void *one, const void *other) {
  const double *a = one, *b = other;
  return (*a > *b) - (*a < *b);
}

static double median(double *values) {
  qsort(values, EDITS, sizeof *values, by_value);
  return values[EDITS / 2];
}

static char *write_program(guint blocks) {
  g_autoptr(GString) formula = g_string_new(NULL);
  for (guint kernel = 0; kernel < blocks / BLOCKS_IN_A_KERNEL; kernel++) {
    g_string_append_printf(formula, "kernel k%u(float a[], int n) { int i = @global-index(x);",
                           kernel);
    for (guint line = 0; line < 6; line++)
      g_string_append_printf(formula, "if (i < n) { a[i] = a[i] * %u.5f + n - 1000; }", line);
    g_string_append(formula, "a[i] += 1; }");
  }
  g_string_append(formula, "main { }");
  return cb_test_save_program("large.cublocks", formula->str);
}

/* So that the edits are in sight, on the canvas and in the code. */
static void select_edited_number(CbSession *session) {
  CB_WALK (walk, cb_session_get_program(session))
    if (cb_block_is(walk.block, CB_OP_NUMBER) && g_str_equal(walk.block->slots[0].text, "1000")) {
      cb_session_show_block(session, walk.block->id);
      break;
    }
  cb_desktop_settle();
}

CB_LOOP_TEST(open_and_edit, G_N_ELEMENTS(sizes)) {
  CB_NEED_DESKTOP();
  g_autofree char *path = write_program(sizes[_i]);
  CbWindow *window = cb_test_window_new();
  gtk_window_maximize(GTK_WINDOW(window));
  CB_WAIT_UNTIL(gtk_window_is_maximized(GTK_WINDOW(window)));
  cb_desktop_settle();
  double start = cpu_ms();
  cb_window_open_file(window, path);
  cb_test_await_file(window, path);
  double opening = cpu_ms() - start;

  select_edited_number(cb_window_get_session(window));
  double code[EDITS], drawn[EDITS];
  for (int edit = 0; edit < EDITS; edit++) {
    CB_WAIT_UNTIL(!g_main_context_pending(NULL));
    g_autofree char *from = g_strdup_printf("%d", 1000 + edit);
    g_autofree char *to = g_strdup_printf("%d", 1001 + edit);
    start = cpu_ms();
    cb_test_edit_number(window, from, to);
    code[edit] = cpu_ms() - start;
    cb_desktop_settle();
    drawn[edit] = cpu_ms() - start;
  }
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  printf("%6u blocks: open %4.0f ms; edit to new code %5.1f ms, to drawn %5.1f ms; "
         "%ld MiB\n",
         cb_block_count(cb_session_get_program(cb_window_get_session(window))), opening,
         median(code), median(drawn), usage.ru_maxrss >> 10);
}
