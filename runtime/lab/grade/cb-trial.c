/* The scratch folder holds a test's inputs and nothing else, and the program may write nowhere. */
#include "runtime/lab/grade/cb-trial.h"

#include "runtime/lab/grade/cb-ports.h"
#include "runtime/native/cb-workspace.h"

/* Room for a far clumsier answer than the solution, and for its debugging output. */
#define STEPS_A_SOLUTION_STEP 20
#define SPARE_STEPS 2000000
/* Fixed, so that marks do not depend on the computer. */
#define MAX_MEMORY ((guint64)512 << 20)

static double draw(GRand *random, const CbLabArray *input) {
  return input->whole ? floor(g_rand_double_range(random, input->from, input->to + 1))
                      : g_rand_double_range(random, input->from, input->to);
}

static char *format_input(const CbLabArray *input, guint32 seed) {
  const guint32 seeds[] = {seed, g_str_hash(input->name)};
  g_autoptr(GRand) random = g_rand_new_with_seed_array(seeds, G_N_ELEMENTS(seeds));
  /* Few digits keep the expected results short, too. */
  const char *format = input->whole || input->values != NULL ? "%.17g" : "%.5g";
  GString *text = g_string_new(NULL);
  g_string_printf(text, "%zu\n", input->count);
  for (gsize i = 0; i < input->count; i++) {
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    double value =
        input->values != NULL ? g_array_index(input->values, double, i) : draw(random, input);
    g_string_append(text, g_ascii_formatd(number, sizeof number, format, value));
    g_string_append_c(text, '\n');
  }
  return g_string_free(text, FALSE);
}

static CbWorkspace *lay_out_inputs(const CbLabTest *test, GError **error) {
  g_autoptr(CbWorkspace) scratch = cb_workspace_new(error);
  for (guint i = 0; scratch != NULL && i < test->inputs->len; i++) {
    const CbLabArray *input = &g_array_index(test->inputs, CbLabArray, i);
    g_autofree char *file = cb_port_file(input->name), *text = format_input(input, test->seed);
    if (!cb_workspace_add(scratch, file, text, error))
      return NULL;
  }
  return g_steal_pointer(&scratch);
}

CbReport *cb_trial_run(CbBlock *program, const CbLabTest *test, GCancellable *cancellable,
                       GError **error) {
  const CbCompileOptions compile = {.settings = (const char *const *)test->settings->pdata};
  g_autoptr(CbCompilation) compilation = cb_compile(program, &compile, error);
  g_autoptr(CbWorkspace) scratch = compilation != NULL ? lay_out_inputs(test, error) : NULL;
  if (scratch == NULL)
    return NULL;
  const CbRunOptions options = {
      .engine = CB_ENGINE_SIM,
      .folder = scratch->folder,
      .keeps_shown = TRUE,
      .no_counters = test->budgets->len == 0,
      .limits = {.memory = MAX_MEMORY,
                 .steps = test->steps > 0 ? STEPS_A_SOLUTION_STEP * test->steps + SPARE_STEPS : 0}};
  return cb_run(compilation, &options, NULL, cancellable, error);
}

const CbShown *cb_trial_find_result(const CbReport *report, const char *name) {
  g_autofree char *title = cb_port_title(name);
  for (guint i = 0; i < report->shown->len; i++)
    if (g_str_equal(((const CbShown *)report->shown->pdata[i])->title, title))
      return report->shown->pdata[i];
  return NULL;
}
