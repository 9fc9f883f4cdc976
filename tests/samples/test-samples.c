/* What holds for every program in samples/. The printer's tests give them all to nvcc. */
#include "blocks/file/cb-program-file.h"
#include "blocks/tree/cb-walk.h"
#include "runtime/data/cb-array.h"
#include "runtime/engine/cb-examples.h"
#include "runtime/engine/cb-run.h"
#include "tests/support/cb-test.h"

#define SAMPLES cb_test_files("samples", ".cublocks")

/* The settings that are sizes, with one that fills no block and with the least. */
static const struct {
  const char *name;
  int ragged, tiny;
} sizes[] = {
    {"n", 261, 1},   {"M", 131, 1},     {"K", 19, 1},     {"N", 37, 1},      {"ROWS", 35, 1},
    {"COLS", 67, 1}, {"HEIGHT", 19, 1}, {"WIDTH", 37, 1}, {"DARTS", 999, 1},
};

static CbBlock *load(int index) {
  g_autoptr(GError) error = NULL;
  CbBlock *program = cb_program_load(SAMPLES->pdata[index], &error);
  CB_ASSERT_NO_ERROR(error);
  return program;
}

static const CbExample *example_of(int index) {
  g_autofree char *name = g_path_get_basename(SAMPLES->pdata[index]);
  const CbExample *example = cb_example_find(g_strdelimit(name, ".", '\0'));
  ck_assert_msg(example != NULL, "%s is not in the index", name);
  return example;
}

static void keep_output(G_GNUC_UNUSED CbStream stream, const char *bytes, gsize length,
                        gpointer out) {
  g_string_append_len(out, bytes, (gssize)length);
}

/* Asserts that it passes its own check, with not even a warning. */
static CbReport *run_clean(int index, const char *const *settings) {
  g_autoptr(CbBlock) program = load(index);
  g_autoptr(CbCompilation) compilation =
      cb_compile(program, &(CbCompileOptions){.settings = settings}, NULL);
  g_autoptr(GString) out = g_string_new(NULL);
  CbReport *report =
      cb_run(compilation,
             &(CbRunOptions){.engine = CB_ENGINE_SIM, .keeps_shown = TRUE, .no_counters = TRUE},
             &(CbRunListener){.output = keep_output, .data = out}, NULL, NULL);
  const char *path = SAMPLES->pdata[index];
  g_autofree char *fault =
      report->faults->len > 0 ? cb_diagnostic_format(report->faults->pdata[0], path) : NULL;
  ck_assert_msg(fault == NULL, "%s", fault);
  ck_assert_msg(report->exit == 0 && strstr(out->str, " is right") != NULL, "%s: %.2000s", path,
                out->str);
  return report;
}

static void run_at(int index, gboolean tiny) {
  g_autoptr(CbBlock) program = load(index);
  g_autoptr(GPtrArray) known = cb_program_list(program, CB_OP_SETTING);
  g_autoptr(GPtrArray) settings = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  for (guint i = 0; i < known->len; i++)
    for (guint s = 0; s < G_N_ELEMENTS(sizes); s++)
      if (g_str_equal(cb_block_name(known->pdata[i]), sizes[s].name))
        g_ptr_array_add(settings, g_strdup_printf("%s=%d", sizes[s].name,
                                                  tiny ? sizes[s].tiny : sizes[s].ragged));
  cb_report_unref(run_clean(index, (const char *const *)settings->pdata));
}

CB_LOOP_TEST(runs_clean_and_an_image_example_shows_a_picture, SAMPLES->len) {
  g_autoptr(CbReport) report = run_clean(_i, NULL);
  if (g_str_equal(example_of(_i)->topic, "Images"))
    ck_assert_msg(report->shown->len > 0 &&
                      ((CbShown *)report->shown->pdata[0])->actual.columns > 1,
                  "%s shows no picture", example_of(_i)->name);
}

CB_LOOP_TEST(is_right_at_ragged_sizes, SAMPLES->len) { run_at(_i, FALSE); }

CB_LOOP_TEST(is_right_at_the_least_sizes, SAMPLES->len) { run_at(_i, TRUE); }

CB_LOOP_TEST(has_settings_and_comments_and_nothing_loose, SAMPLES->len) {
  g_autoptr(CbBlock) program = load(_i);
  guint settings = 0, comments = 0;
  CB_WALK (walk, program) {
    ck_assert(cb_block_is_live(walk.block));
    settings += cb_block_is(walk.block, CB_OP_SETTING);
    comments += cb_block_is(walk.block, CB_OP_COMMENT) || walk.block->note != NULL;
  }
  ck_assert_msg(settings > 0 && comments > 0, "%s", example_of(_i)->name);
}

CB_LOOP_TEST(is_saved_as_cublocks_would_save_it, SAMPLES->len) {
  g_autoptr(CbBlock) program = load(_i);
  g_autoptr(GBytes) saved = cb_program_write(program, CB_WRITE_PLAIN);
  g_autofree char *text = g_strndup(g_bytes_get_data(saved, NULL), g_bytes_get_size(saved));
  cb_test_assert_golden(text, SAMPLES->pdata[_i]);
}

CB_LOOP_TEST(has_its_place_in_the_gallery, SAMPLES->len) {
  const CbExample *example = example_of(_i);
  ck_assert(*example->title != '\0' && *example->summary != '\0' && *example->topic != '\0');
  ck_assert(example->level >= 1 && example->level <= 3);
  g_autoptr(GPtrArray) versions = cb_example_versions(example);
  ck_assert(example->group == NULL || (example->version != NULL && versions->len > 1));
}
