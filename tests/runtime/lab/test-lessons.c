/* Every lesson can be passed, but not by its starter, nor by the mistake that students make. */
#include "blocks/tree/cb-walk.h"
#include "runtime/lab/cb-shelf.h"
#include "tests/runtime/lab/cb-lab-test.h"

static const struct {
  const char *id, *old, *changed, *told;
} mistakes[] = {
    {"which-thread", "@global-index(x)", "threadIdx.x", "starts again from 0 in every block"},
    {"spare-threads", "i < n", "i <= n", "in[10]"},
    {"enough-blocks", "(n + THREADS - 1) / THREADS", "n / THREADS + 1",
     "Threads: 160, but the most allowed is 128"},
    {"there-and-back", "d_b, b", "d_b, a", "Wrong elements: 5 of 5"},
    {"first-kernel", "celsius[i] * 9 / 5", "celsius[i] * (9 / 5)", "fahrenheit[0] is"},
    {"grid-stride", "@grid-threads(x)", "blockDim.x", "Step over the whole grid"},
    {"two-dimensions", "COLS - 1 - col", "COLS - col", "Look at: out[row][col] ="},
    {"bug-half-a-picture", "[COLS, ROWS]", "[COLS, COLS]",
     "A tall picture: out[16][0] never gets a value"},
    {"coalescing", "COLS", "ROWS", "out[0][32] never gets a value"},
    {"matrix-multiply", "B[k][col]", "B[col][k]", "C[0][0] is"},
    {"bug-lost-votes", "atomicAdd(&counts[candidate], 1)", "counts[candidate]++", "atomic"},
    {"bug-too-early", "@sync-threads", "@sync-warp", "Several warps: Error"},
    {"shared-stencil", "first + j >= 0 && ", "", "in[-3]"},
    {"private-histogram", "ours[t] = 0;", "", "ours["},
    {"tiled-multiply", "first + tx < K", "tx < K", "Ragged sizes: Error"},
    {"bank-conflicts", "TILE + 1", "TILE + 2", "Two elements of a column still share a bank"},
    {"tree-reduction", "half > 0", "half > 1", "total[0] is"},
    {"bug-waiting", "@sync-threads;", ";", "sync threads"},
    {"warp-shuffle", "half = 16", "half = 8", "total[0] is"},
    {"scan", "sums[t] += before", "if (t >= reach) { sums[t] += sums[t - reach]; }",
     "Look at: sums[t] += sums[t - reach]"},
};

static const CbLesson *lesson(int index) { return cb_lessons()->pdata[index]; }

CB_TEST(every_lesson_has_a_teachers_copy_and_a_mistake_in_its_order) {
  ck_assert_uint_ge(cb_lessons()->len, 16);
  ck_assert_uint_eq(cb_lessons()->len, CB_TEACHERS_LABS->len);
  ck_assert_uint_eq(cb_lessons()->len, G_N_ELEMENTS(mistakes));
  for (int i = 0; i < (int)cb_lessons()->len; i++) {
    ck_assert_str_eq(lesson(i)->lab->id, mistakes[i].id);
    ck_assert_uint_gt(lesson(i)->lab->hints->len, 0);
  }
}

static char *without_steps(const CbLab *lab) {
  g_autofree char *text = cb_test_lab_text(lab);
  g_autoptr(GRegex) steps = g_regex_new(" steps=\"\\d+\"", 0, 0, NULL);
  return g_regex_replace_literal(steps, text, -1, 0, "", 0, NULL);
}

/* Steps only set a generous cap, so a change in the simulator's count needs no new export. */
CB_LOOP_TEST(the_lesson_is_the_export_of_its_teachers_copy, G_N_ELEMENTS(mistakes)) {
  g_autoptr(CbLab) lab = cb_test_lab(mistakes[_i].id);
  g_autofree char *saved = cb_test_lab_text(lab);
  cb_test_assert_golden(saved, cb_test_lab_path(lab->id));
  g_autoptr(CbLab) sealed = cb_test_seal(lab);
  g_autoptr(CbLab) exported = cb_lab_for_students(sealed, NULL, NULL);
  g_autofree char *expected = without_steps(exported), *shipped = without_steps(lesson(_i)->lab);
  ck_assert_msg(g_str_equal(expected, shipped), "export %s again", lesson(_i)->path);
}

CB_LOOP_TEST(the_solution_passes_and_the_starter_fails, G_N_ELEMENTS(mistakes)) {
  g_autoptr(CbLab) lab = cb_test_lab(mistakes[_i].id);
  g_autoptr(CbBlock) solved = cb_test_solve(lab, NULL, NULL);
  g_autofree char *none = cb_test_explain(lesson(_i)->lab, solved);
  ck_assert_str_eq(none, "");
  g_autoptr(CbBlock) untouched = cb_answer_new(lesson(_i)->lab);
  g_autoptr(CbGrade) grade = cb_grade_program(lesson(_i)->lab, untouched, NULL);
  ck_assert_str_eq(grade->review->str, "");
  ck_assert(!cb_grade_is_perfect(grade));
}

CB_LOOP_TEST(a_plausible_mistake_is_explained, G_N_ELEMENTS(mistakes)) {
  g_autoptr(CbLab) lab = cb_test_lab(mistakes[_i].id);
  g_autoptr(CbBlock) answer = cb_test_solve(lab, mistakes[_i].old, mistakes[_i].changed);
  g_autofree char *told = cb_test_explain(lesson(_i)->lab, answer);
  CB_ASSERT_CONTAINS(told, mistakes[_i].told);
}

static gboolean is_offered(const CbLab *lab, const CbBlock *block) {
  return lab->palette->len == 0 || g_ptr_array_find(lab->palette, block->genus->name, NULL);
}

CB_LOOP_TEST(the_palette_offers_every_statement_that_the_solution_adds, G_N_ELEMENTS(mistakes)) {
  g_autoptr(CbLab) lab = cb_test_lab(mistakes[_i].id);
  g_autoptr(CbBlock) solved = cb_test_solve(lab, NULL, NULL);
  CB_WALK (walk, solved)
    if (walk.depth > 1 && !(walk.block->flags & CB_BLOCK_LOCKED) &&
        walk.block->genus->kind != CB_GENUS_VALUE)
      ck_assert_msg(is_offered(lab, walk.block), "%s lacks %s", lab->id, walk.block->genus->name);
}
