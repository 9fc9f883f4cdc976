/* Making and freeing labs. */
#include "runtime/lab/cb-lab.h"

#include <glib/gi18n.h>

#define MAX_ID_LENGTH 60

static void clear_array(gpointer array) {
  g_clear_pointer(&((CbLabArray *)array)->values, g_array_unref);
}

static GArray *arrays_new(void) {
  GArray *arrays = g_array_new(FALSE, TRUE, sizeof(CbLabArray));
  g_array_set_clear_func(arrays, clear_array);
  return arrays;
}

static void arrays_extend(GArray *arrays, const GArray *more) {
  for (guint i = 0; i < more->len; i++) {
    CbLabArray array = g_array_index(more, CbLabArray, i);
    if (array.values != NULL)
      g_array_ref(array.values);
    g_array_append_val(arrays, array);
  }
}

CbLabArray *cb_lab_arrays_find(const GArray *arrays, const char *name) {
  for (guint i = 0; i < arrays->len; i++)
    if (g_str_equal(g_array_index(arrays, CbLabArray, i).name, name))
      return &g_array_index(arrays, CbLabArray, i);
  return NULL;
}

CbLabArray *cb_lab_arrays_ensure(GArray *arrays, const char *name) {
  if (cb_lab_arrays_find(arrays, name) == NULL)
    g_array_append_vals(arrays, &(CbLabArray){.name = g_intern_string(name)}, 1);
  return cb_lab_arrays_find(arrays, name);
}

const CbMark *cb_marks_find(const GArray *marks, const CbBlock *block) {
  for (guint i = 0; block->tag != NULL && i < marks->len; i++)
    if (g_array_index(marks, CbMark, i).tag == block->tag)
      return &g_array_index(marks, CbMark, i);
  return NULL;
}

static void free_test(gpointer data) {
  CbLabTest *test = data;
  g_ptr_array_unref(test->settings);
  g_array_unref(test->inputs);
  g_array_unref(test->results);
  g_array_unref(test->budgets);
  g_free(test);
}

CbLabTest *cb_lab_add_test(CbLab *lab, const char *name) {
  CbLabTest *test = g_new(CbLabTest, 1);
  *test = (CbLabTest){.name = g_intern_string(name),
                      .advice = "",
                      .weight = 1,
                      .seed = g_str_hash(name),
                      .settings = g_ptr_array_new_null_terminated(1, NULL, TRUE),
                      .inputs = arrays_new(),
                      .results = arrays_new(),
                      .budgets = g_array_new(FALSE, FALSE, sizeof(CbBudget))};
  g_ptr_array_add(lab->tests, test);
  return test;
}

CbLabTest *cb_lab_add_test_like(CbLab *lab, const CbLabTest *model) {
  CbLabTest *test = cb_lab_add_test(lab, model->name);
  test->advice = model->advice;
  test->weight = model->weight;
  test->hidden = model->hidden;
  test->seed = model->seed;
  test->steps = model->steps;
  g_ptr_array_extend(test->settings, model->settings, NULL, NULL);
  arrays_extend(test->inputs, model->inputs);
  arrays_extend(test->results, model->results);
  g_array_append_vals(test->budgets, model->budgets->data, model->budgets->len);
  return test;
}

CbLab *cb_lab_new(void) {
  CbLab *lab = g_atomic_rc_box_new0(CbLab);
  lab->id = lab->title = lab->summary = lab->text = "";
  lab->takes_sources = TRUE;
  lab->hints = g_ptr_array_new();
  lab->palette = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  lab->tests = g_ptr_array_new_with_free_func(free_test);
  lab->marks = g_array_new(FALSE, FALSE, sizeof(CbMark));
  return lab;
}

CbLab *cb_lab_new_like(const CbLab *model) {
  CbLab *lab = cb_lab_new();
  lab->id = model->id;
  lab->title = model->title;
  lab->summary = model->summary;
  lab->text = model->text;
  lab->takes_sources = model->takes_sources;
  lab->host_may_work = model->host_may_work;
  g_ptr_array_extend(lab->hints, model->hints, NULL, NULL);
  g_ptr_array_extend(lab->palette, model->palette, NULL, NULL);
  return lab;
}

CbLab *cb_lab_ref(CbLab *lab) { return g_atomic_rc_box_acquire(lab); }

static void clear_lab(gpointer data) {
  CbLab *lab = data;
  g_ptr_array_unref(lab->hints);
  g_ptr_array_unref(lab->palette);
  g_ptr_array_unref(lab->tests);
  g_array_unref(lab->marks);
  g_clear_pointer(&lab->solution, cb_block_free);
  g_clear_pointer(&lab->starter, cb_block_free);
}

void cb_lab_unref(CbLab *lab) { g_atomic_rc_box_release_full(lab, clear_lab); }

const char *cb_lab_words(const char *text) { return *text != '\0' ? _(text) : text; }

double cb_lab_total(const CbLab *lab) {
  double total = 0;
  for (guint i = 0; i < lab->tests->len; i++)
    total += ((const CbLabTest *)lab->tests->pdata[i])->weight;
  return total;
}

gboolean cb_lab_id_is_valid(const char *id) {
  return g_utf8_strlen(id, -1) <= MAX_ID_LENGTH && g_regex_match_simple("^[\\w-]+\\z", id, 0, 0);
}
