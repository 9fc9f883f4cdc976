/* Starts from a plain layout, lets "optimise for speed" pick, and then obeys the other blocks. */
#include "codegen/parallel/kernel/cb-plan.h"

#include <glib/gi18n.h>

#include "blocks/check/cb-check.h"

#define PLAIN_THREADS 256
/* Enough blocks to fill a large GPU. */
#define DISTRIBUTED_BLOCKS 1024
#define MAX_BLOCKS 16384
#define MAX_OUTPUTS 256
#define MAX_DEPTH 1024
#define MAX_CHUNK 64
#define UNKNOWN_ROUNDS (1 << 20)
/* A loop is written out in full while it, and the loops in it, have no more rounds than this. */
#define MAX_FLAT_ROUNDS 128

const char *cb_optimisation_genus(CbOptimisation optimisation) {
  static const char *const genera[CB_N_OPTIMISATIONS] = {
      "optimise", "threads-per-block", "outputs-per-thread", "distribute",  "tile",
      "prefetch", "wide-loads",        "constant-memory",    "unroll-loops"};
  return genera[optimisation];
}

CbBlock *cb_optimisation_block(const CbBlock *loop, CbOptimisation optimisation) {
  CbBlock *found = NULL;
  CB_FOR_EACH (option, cb_slot_named(loop, "options")) {
    if (cb_is_genus(option, cb_optimisation_genus(optimisation)) && cb_block_is_live(option))
      found = option;
  }
  return found;
}

const CbAxis *cb_plan_axis(const CbPlan *plan, const CbLoop *loop) {
  CB_FOR_EACH_AXIS (axis, plan) {
    if (axis->range == loop)
      return axis;
  }
  return NULL;
}

int cb_plan_threads(const CbPlan *plan) {
  int threads = 1;
  CB_FOR_EACH_AXIS (axis, plan)
    threads *= axis->threads;
  return threads;
}

int cb_plan_outputs(const CbPlan *plan) {
  int outputs = 1;
  CB_FOR_EACH_AXIS (axis, plan)
    outputs *= axis->outputs;
  return outputs;
}

int cb_plan_rounds(const CbPlan *plan, const CbLoop *loop) {
  gint64 rounds;
  return cb_loop_rounds(plan->nest->facts, loop, &rounds) ? (int)MIN(rounds, G_MAXINT)
                                                          : UNKNOWN_ROUNDS;
}

gboolean cb_plan_has_stage(const CbPlan *plan, CbStageKind kind, CbHome home) {
  CB_EACH (CbStage, stage, plan->stages) {
    if (stage->kind == kind && stage->home == home)
      return TRUE;
  }
  return FALSE;
}

/* The most rounds that any statement inside `loop` makes in one run of it. */
static gint64 count_flat_rounds(const CbPlan *plan, const CbLoop *loop) {
  gint64 deepest = 1;
  CB_WALK (walk, loop->block) {
    if (walk.block == loop->block || !cb_block_is_loop(walk.block))
      continue;
    const CbLoop *inner = cb_nest_loop(plan->nest, walk.block);
    gint64 rounds = inner != NULL ? count_flat_rounds(plan, inner) : UNKNOWN_ROUNDS;
    deepest = MAX(deepest, rounds);
    cb_walk_skip(&walk);
  }
  return cb_is_bounded(plan->nest, loop) ? MIN(deepest * cb_plan_rounds(plan, loop), UNKNOWN_ROUNDS)
                                         : UNKNOWN_ROUNDS;
}

gboolean cb_plan_flattens(const CbPlan *plan, const CbLoop *loop) {
  return count_flat_rounds(plan, loop) <= MAX_FLAT_ROUNDS;
}

static void warn(const CbPlan *plan, const CbBlock *option, const char *reason) {
  cb_diagnostics_add(plan->warnings, CB_DIAGNOSTIC_NOT_APPLIED, option,
                     _("The loop runs correctly without it. Change the block, or take it off."),
                     _("this optimisation does not apply: %s"), reason)
      ->severity = CB_SEVERITY_WARNING;
}

void cb_plan_warn(const CbPlan *plan, CbOptimisation optimisation, const char *format, ...) {
  const CbBlock *option = cb_optimisation_block(plan->nest->root, optimisation);
  if (option == NULL)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *reason = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  warn(plan, option, reason);
}

static void warn_of_doubles(const CbPlan *plan) {
  const CbSlot *options = cb_slot_named(plan->nest->root, "options");
  for (guint i = 0; i < options->count; i++) {
    guint later = i + 1;
    while (later < options->count && options->blocks[later]->genus != options->blocks[i]->genus)
      later++;
    if (later < options->count)
      warn(plan, options->blocks[i], _("a later block of the same kind takes its place"));
  }
}

/* Leaves `number` alone where the socket is empty or unfit. */
static gboolean read_number(const CbPlan *plan, CbOptimisation optimisation, const CbBlock *value,
                            int most, int *number) {
  gint64 given;
  if (cb_block_is_hole(value))
    return TRUE;
  if (!cb_block_evaluate_integer(value, &given) || given < 1 || given > most) {
    cb_plan_warn(plan, optimisation, _("it takes a number or a setting from 1 to %d"), most);
    return FALSE;
  }
  *number = (int)given;
  return TRUE;
}

static gboolean read_shape(const CbPlan *plan, CbOptimisation optimisation, int most,
                           int shape[CB_MAX_RANK]) {
  const CbBlock *option = cb_optimisation_block(plan->nest->root, optimisation);
  if (option == NULL)
    return FALSE;
  const CbSlot *values = cb_block_slot(option, CB_ROLE_VALUES);
  int total = 1;
  for (guint i = 0; i < CB_MAX_RANK; i++) {
    shape[i] = 1;
    if (i < values->count && !read_number(plan, optimisation, values->blocks[i], most, &shape[i]))
      return FALSE;
    total *= shape[i];
  }
  /* 16 × 16 on a loop with one range is 256. */
  for (guint i = CB_MAX_RANK - 1; i >= plan->rank; i--)
    shape[i - 1] *= shape[i];
  if (total > most)
    cb_plan_warn(plan, optimisation, _("it asks for %d in all, and the most is %d"), total, most);
  return total <= most;
}

static void obey_shapes(CbPlan *plan) {
  int shape[CB_MAX_RANK];
  if (read_shape(plan, CB_OPTIMISE_THREADS, CB_MAX_THREADS, shape)) {
    gboolean fits = plan->rank < 3 || shape[2] <= CB_MAX_THREADS_Z;
    for (guint i = 0; fits && i < plan->rank; i++)
      plan->axes[i].threads = shape[i];
    if (!fits)
      cb_plan_warn(plan, CB_OPTIMISE_THREADS, _("a block has at most %d threads along z"),
                   CB_MAX_THREADS_Z);
  }
  if (read_shape(plan, CB_OPTIMISE_OUTPUTS, MAX_OUTPUTS, shape)) {
    for (guint i = 0; i < plan->rank; i++)
      plan->axes[i].outputs = shape[i];
  }
}

static void obey_blocks(CbPlan *plan) {
  const CbBlock *loop = plan->nest->root;
  for (CbOptimisation each = 0; each < CB_N_OPTIMISATIONS; each++)
    plan->uses[each] = plan->uses[each] || cb_optimisation_block(loop, each) != NULL;
  obey_shapes(plan);
  const CbBlock *tile = cb_optimisation_block(loop, CB_OPTIMISE_TILE);
  if (tile != NULL)
    read_number(plan, CB_OPTIMISE_TILE, cb_block_child(tile, CB_ROLE_COUNT), MAX_DEPTH,
                &plan->depth);
  const CbBlock *unroll = cb_optimisation_block(loop, CB_OPTIMISE_UNROLL);
  if (unroll != NULL)
    plan->unroll = (int)g_ascii_strtoll(cb_block_text(unroll, CB_ROLE_UNROLL), NULL, 10);
  if (plan->nest->loops->len == plan->rank)
    cb_plan_warn(plan, CB_OPTIMISE_UNROLL, _("there is no inner loop that counts"));
}

static CbDistribution read_distribution(CbPlan *plan, int *blocks) {
  const CbBlock *option = cb_optimisation_block(plan->nest->root, CB_OPTIMISE_DISTRIBUTE);
  if (option == NULL) {
    /* Each block leaves a partial result, and there should be few of them to add up. */
    return cb_nest_has_role(plan->nest, CB_SCALAR_REDUCTION) || plan->histograms->len > 0
               ? CB_DISTRIBUTION_CYCLIC
               : CB_DISTRIBUTION_NONE;
  }
  read_number(plan, CB_OPTIMISE_DISTRIBUTE, cb_block_child(option, CB_ROLE_GRID), MAX_BLOCKS,
              blocks);
  read_number(plan, CB_OPTIMISE_DISTRIBUTE, cb_block_child(option, CB_ROLE_COUNT), MAX_CHUNK,
              &plan->chunk);
  if (g_str_equal(cb_block_name(option), "block_cyclic"))
    return CB_DISTRIBUTION_BLOCK_CYCLIC;
  return g_str_equal(cb_block_name(option), "block") ? CB_DISTRIBUTION_BLOCK
                                                     : CB_DISTRIBUTION_CYCLIC;
}

static void distribute(CbPlan *plan) {
  int blocks = DISTRIBUTED_BLOCKS;
  CbDistribution distribution = read_distribution(plan, &blocks);
  for (guint i = 0; i < plan->rank; i++) {
    CbAxis *axis = &plan->axes[i];
    gint64 rounds, span = (gint64)axis->threads * axis->outputs;
    gboolean is_known = cb_loop_rounds(plan->nest->facts, axis->range, &rounds);
    gint64 needed = is_known ? MAX(1, (rounds + span - 1) / span) : CB_WARP_SIZE;
    axis->distribution = distribution;
    axis->blocks = i + 1 == plan->rank ? blocks : (int)MIN(needed, blocks);
    blocks /= axis->blocks;
    if (distribution == CB_DISTRIBUTION_NONE && i > 0 && (!is_known || needed >= CB_MAX_GRID_YZ)) {
      axis->distribution = CB_DISTRIBUTION_CYCLIC;
      axis->blocks = CB_MAX_GRID_YZ;
    }
  }
}

CbPlan *cb_plan_new(const CbNest *nest, const CbBlock *interior, gsize *constant_bytes) {
  CbPlan *plan = g_new(CbPlan, 1);
  *plan = (CbPlan){.nest = nest,
                   .body = interior != NULL ? interior : nest->root,
                   .rank = nest->band->len,
                   .depth = 16,
                   .chunk = 4,
                   .constants = g_ptr_array_new(),
                   .histograms = g_ptr_array_new(),
                   .warnings = cb_diagnostics_new()};
  plan->stages = cb_find_stages(nest, plan->body);
  for (guint i = 0; i < plan->rank; i++)
    plan->axes[i] =
        (CbAxis){.range = nest->band->pdata[plan->rank - 1 - i], .outputs = 1, .run = 1};
  cb_plan_shape_block(plan, PLAIN_THREADS, plan->rank == 2 ? 16 : CB_WARP_SIZE);
  if (cb_optimisation_block(nest->root, CB_OPTIMISE_SPEED) != NULL) {
    cb_plan_order_axes(plan);
    cb_plan_pick(plan);
  }
  warn_of_doubles(plan);
  obey_blocks(plan);
  cb_plan_place_arrays(plan, constant_bytes);
  distribute(plan);
  return plan;
}

void cb_plan_free(CbPlan *plan) {
  g_ptr_array_unref(plan->stages);
  g_ptr_array_unref(plan->constants);
  g_ptr_array_unref(plan->histograms);
  g_ptr_array_unref(plan->warnings);
  g_free(plan);
}
