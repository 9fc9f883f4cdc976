/* [STUDENTS=300] bench-grade: times `cublocks grade` on a class's answers to the tiled multiply.
 * Half are right, and of the rest a fifth each are wrong, racing, unfinished, endless, and empty or
 * damaged. */
#include <stdio.h>
#include <sys/resource.h>

#include "tests/runtime/lab/cb-lab-test.h"

#define LAB "tiled-multiply"

static void hand_in(const CbLab *lab, const char *class, guint student) {
  static const char *const mistakes[][2] = {
      {"tile_B[k][tx]", "tile_B[tx][k]"},
      {"@sync-threads;", ";"},
      {"tile_A[ty][k]", "?"},
      {"@sync-threads;", "while (sum == sum) { sum += 1.0f; }"},
  };
  g_autofree char *file =
      g_strdup_printf("Student_%u_assignsubmission_file_/answer.cublocks", student);
  guint kind = student % 10;
  if (kind == G_N_ELEMENTS(mistakes)) {
    cb_test_put(class, file, student % 20 == kind ? "" : "<cublocks version=\"1\"><main>");
    return;
  }
  gboolean is_right = kind > G_N_ELEMENTS(mistakes);
  g_autoptr(CbBlock) answer =
      cb_test_solve(lab, is_right ? NULL : mistakes[kind][0], is_right ? NULL : mistakes[kind][1]);
  cb_test_put_answer(class, file, answer);
}

static double seconds(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

CB_TEST(a_class_is_graded) {
  const char *wanted = g_getenv("STUDENTS");
  guint students = wanted != NULL ? (guint)g_ascii_strtoull(wanted, NULL, 10) : 300;
  g_autoptr(CbLab) lab = cb_test_lab(LAB);
  g_autofree char *class = cb_test_scratch_path("class"), *csv = cb_test_scratch_path("grades.csv");
  for (guint student = 0; student < students; student++)
    hand_in(lab, class, student);
  g_autofree char *program = cb_test_build_path("src/cublocks");
  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(CbTestRun) run =
      CB_TEST_RUN(program, "grade", cb_test_lab_path(LAB), class, "--csv", csv);
  struct rusage used;
  getrusage(RUSAGE_CHILDREN, &used);
  ck_assert_int_eq(run->status, 0);
  printf("%s%u submissions on %u cores: %.1f s, and %.1f s of CPU\n", run->err, students,
         g_get_num_processors(), g_timer_elapsed(timer, NULL),
         seconds(used.ru_utime) + seconds(used.ru_stime));
}
