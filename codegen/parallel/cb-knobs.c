/* Reads a plan's numbers, and writes numbers back as blocks. */
#include "codegen/parallel/cb-knobs.h"

#include <glib/gi18n.h>

#include "codegen/lower/cb-lowering.h"
#include "codegen/parallel/cb-compose.h"
#include "codegen/parallel/cb-draft.h"
#include "codegen/parallel/cb-offload.h"

static gboolean has_block(const CbPlan *plan, CbOptimisation optimisation) {
  return cb_optimisation_block(plan->nest->root, optimisation) != NULL;
}

static CbKnobs knobs_of(const CbPlan *plan) {
  CbKnobs knobs = {.loop = plan->nest->root->id};
  gboolean may_choose = has_block(plan, CB_OPTIMISE_SPEED);
  int blocks = 1;
  for (guint i = 0; i < plan->rank; i++) {
    knobs.values[CB_KNOB_THREADS_X + i] = plan->axes[i].threads;
    if (may_choose || has_block(plan, CB_OPTIMISE_OUTPUTS))
      knobs.values[CB_KNOB_OUTPUTS_X + i] = plan->axes[i].outputs;
    blocks *= plan->axes[i].distribution == plan->axes[0].distribution ? plan->axes[i].blocks : 1;
  }
  if (cb_plan_has_stage(plan, CB_STAGE_SLICE, CB_HOME_SHARED))
    knobs.values[CB_KNOB_DEPTH] = plan->depth;
  if (plan->axes[0].distribution != CB_DISTRIBUTION_NONE &&
      (may_choose || has_block(plan, CB_OPTIMISE_DISTRIBUTE)))
    knobs.values[CB_KNOB_BLOCKS] = blocks;
  if (has_block(plan, CB_OPTIMISE_UNROLL))
    knobs.values[CB_KNOB_UNROLL] = plan->unroll;
  return knobs;
}

GArray *cb_knobs_read(const CbBlock *program, const char *const *settings, GError **error) {
  g_autoptr(CbBlock) copy = cb_block_copy(program);
  if (settings != NULL && !cb_lower_settings(copy, settings, error))
    return NULL;
  g_autoptr(CbDraft) draft = cb_draft_open(copy, error);
  if (draft == NULL)
    return NULL;
  g_autoptr(GPtrArray) loops = cb_list_parallel_loops(copy);
  g_autoptr(CbDiagnostics) diagnostics = cb_diagnostics_new();
  if (!cb_judge_loops(draft->facts, loops, diagnostics)) {
    cb_draft_refuse(diagnostics, error);
    return NULL;
  }
  g_autoptr(GPtrArray) jobs = cb_plan_jobs(draft->facts, loops);
  GArray *all = g_array_new(FALSE, FALSE, sizeof(CbKnobs));
  CB_EACH (CbJob, job, jobs) {
    CbKnobs knobs = knobs_of(job->plan);
    g_array_append_val(all, knobs);
  }
  return all;
}

static CbBlock *clip_on(CbBlock *loop, CbOptimisation optimisation) {
  CbBlock *option = cb_optimisation_block(loop, optimisation);
  if (option == NULL) {
    guint options = cb_slot_index(loop, "options");
    option = cb_block_new_named(cb_optimisation_genus(optimisation));
    cb_block_insert(loop, options, loop->slots[options].count, option);
  }
  return option;
}

static void write_shape(CbBlock *loop, CbOptimisation optimisation, const int *values) {
  if (values[0] == 0)
    return;
  CbBlock *option = clip_on(loop, optimisation);
  cb_block_clear(option, cb_block_role(option, CB_ROLE_VALUES));
  for (guint i = 0; i < CB_MAX_RANK && values[i] != 0; i++)
    cb_block_append(option, CB_ROLE_VALUES, cb_number_new(NULL, values[i]));
}

void cb_knobs_write(CbBlock *program, const CbKnobs *knobs) {
  CbBlock *loop = cb_block_find(program, knobs->loop);
  const int *values = knobs->values;
  write_shape(loop, CB_OPTIMISE_THREADS, &values[CB_KNOB_THREADS_X]);
  write_shape(loop, CB_OPTIMISE_OUTPUTS, &values[CB_KNOB_OUTPUTS_X]);
  if (values[CB_KNOB_DEPTH] != 0)
    cb_block_set_child(clip_on(loop, CB_OPTIMISE_TILE), CB_ROLE_COUNT,
                       cb_number_new(NULL, values[CB_KNOB_DEPTH]));
  if (values[CB_KNOB_BLOCKS] != 0)
    cb_block_set_child(clip_on(loop, CB_OPTIMISE_DISTRIBUTE), CB_ROLE_GRID,
                       cb_number_new(NULL, values[CB_KNOB_BLOCKS]));
  if (values[CB_KNOB_UNROLL] != 0) {
    g_autofree char *rounds = g_strdup_printf("%d", values[CB_KNOB_UNROLL]);
    cb_block_set_text(clip_on(loop, CB_OPTIMISE_UNROLL), CB_ROLE_UNROLL, rounds);
  }
}

/* `phrase` has a %s for up to `most` values. */
static void describe(GString *text, const char *phrase, const int *values, guint most) {
  g_autoptr(GString) shape = g_string_new(NULL);
  for (guint i = 0; i < most && values[i] != 0; i++)
    g_string_append_printf(shape, i > 0 ? " × %d" : "%d", values[i]);
  if (shape->len == 0)
    return;
  g_string_append(text, text->len > 0 ? ", " : "");
  g_string_append_printf(text, phrase, shape->str);
}

char *cb_knobs_describe(const CbKnobs *knobs) {
  GString *text = g_string_new(NULL);
  describe(text, _("threads per block %s"), &knobs->values[CB_KNOB_THREADS_X], CB_MAX_RANK);
  describe(text, _("outputs per thread %s"), &knobs->values[CB_KNOB_OUTPUTS_X], CB_MAX_RANK);
  describe(text, _("tiles %s steps deep"), &knobs->values[CB_KNOB_DEPTH], 1);
  describe(text, _("distributed over %s blocks"), &knobs->values[CB_KNOB_BLOCKS], 1);
  describe(text, _("unrolled by %s"), &knobs->values[CB_KNOB_UNROLL], 1);
  return g_string_free(text, FALSE);
}
