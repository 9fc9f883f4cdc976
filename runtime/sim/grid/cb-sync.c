/* What threads do together: barriers, shuffles and votes, and what happens when some stay away. */
#include <glib/gi18n.h>

#include "runtime/sim/machine/cb-fault.h"

/* One warp's part in a warp function. */
typedef struct {
  CbMachine *machine;
  const CbInstruction *in;
  CbBuiltinId id;
  guint first;
  guint32 active;
  CbRowView arguments[4]; /* with no lanes where left out */
  gboolean is_wide;       /* the second argument, and the result */
} Warp;

enum { MASK, VALUE, AMOUNT, WIDTH };

static guint32 operand(const Warp *warp, guint index, guint lane, guint32 otherwise) {
  return warp->arguments[index].lanes != NULL
             ? *cb_row_narrow(warp->arguments[index], warp->first + lane)
             : otherwise;
}

static guint32 members_of(const Warp *warp, guint lane) {
  return operand(warp, MASK, lane,
                 warp->id == CB_BUILTIN_ACTIVE_MASK ? warp->active : CB_FULL_WARP);
}

static char *describe_lane(CbMachine *machine, guint lane) {
  machine->lane = lane;
  return cb_fault_who(machine);
}

static void report_outsider(const Warp *warp, guint lane) {
  CbMachine *machine = warp->machine;
  g_autofree char *who = describe_lane(machine, warp->first + lane);
  cb_fault_describe(
      cb_fault_count(machine, CB_DIAGNOSTIC_BARRIER_DIVERGENCE, CB_SEVERITY_ERROR,
                     cb_machine_pc(machine), NULL),
      _("The first argument must have a bit for every lane that takes part; 0xffffffff names the whole warp."),
      _("%s calls %s with the mask 0x%08x, which leaves it out"), who,
      cb_builtin_get(warp->id)->name, members_of(warp, lane));
}

static guint32 named_lanes(const Warp *warp) {
  guint32 named = members_of(warp, (guint)__builtin_ctz(warp->active));
  if (!warp->arguments[MASK].spread && (warp->active & ~named) == 0)
    return named;
  CB_FOR_EACH_BIT (lane, warp->active) {
    named |= members_of(warp, lane);
    if ((members_of(warp, lane) >> lane & 1) == 0 && cb_machine_checks(warp->machine))
      report_outsider(warp, lane);
  }
  return named;
}

/* The rules of PTX's shfl: a lane that would read outside its segment reads itself. */
static guint source_lane(const Warp *warp, guint lane) {
  guint amount = operand(warp, AMOUNT, lane, 0) % CB_WARP_SIZE;
  guint segment = (CB_WARP_SIZE - operand(warp, WIDTH, lane, CB_WARP_SIZE)) % CB_WARP_SIZE;
  guint lowest = lane & segment, highest = lowest | ((CB_WARP_SIZE - 1) & ~segment);
  if (warp->id == CB_BUILTIN_SHUFFLE)
    return lowest | (amount & ~segment);
  if (warp->id == CB_BUILTIN_SHUFFLE_UP)
    return lane >= lowest + amount ? lane - amount : lane;
  guint source = warp->id == CB_BUILTIN_SHUFFLE_DOWN ? lane + amount : lane ^ amount;
  return source <= highest ? source : lane;
}

/* Only a warning, since common reductions do this and never use the value. */
static void report_absent_source(const Warp *warp, guint lane, guint source) {
  CbMachine *machine = warp->machine;
  machine->lane = warp->first + lane;
  CbDiagnostic *fault = cb_fault_count(machine, CB_DIAGNOSTIC_UNINITIALIZED, CB_SEVERITY_WARNING,
                                       cb_machine_pc(machine), NULL);
  g_autofree char *who = fault != NULL ? cb_fault_who(machine) : NULL;
  cb_fault_describe(
      fault,
      _("The simulator gives 0, but a GPU may give anything. Let all 32 lanes take part, with 0 in those that have no element."),
      _("%s shuffles a value from lane %u, which does not take part"), who, source);
}

static void shuffle(const Warp *warp) {
  guint64 values[CB_WARP_SIZE] = {0};
  CB_FOR_EACH_BIT (lane, warp->active) {
    guint source = source_lane(warp, lane);
    if (warp->active >> source & 1)
      values[lane] = warp->is_wide ? *cb_row_wide(warp->arguments[VALUE], warp->first + source)
                                   : operand(warp, VALUE, source, 0);
    else if (cb_machine_checks(warp->machine))
      report_absent_source(warp, lane, source);
  }
  gpointer results = cb_rows_edit(&warp->machine->grid->rows, warp->in->d,
                                  warp->is_wide ? sizeof(guint64) : sizeof(guint32));
  CB_FOR_EACH_BIT (lane, warp->active) {
    if (warp->is_wide)
      ((guint64 *)results)[warp->first + lane] = values[lane];
    else
      ((guint32 *)results)[warp->first + lane] = (guint32)values[lane];
  }
}

static void vote(const Warp *warp) {
  guint32 *results = cb_rows_edit_narrow(&warp->machine->grid->rows, warp->in->d) + warp->first;
  guint32 ayes = 0;
  CB_FOR_EACH_BIT (lane, warp->active)
    ayes |= (guint32)(operand(warp, VALUE, lane, TRUE) != 0) << lane;
  CB_FOR_EACH_BIT (lane, warp->active) {
    guint32 voters = members_of(warp, lane) & warp->active;
    results[lane] = warp->id == CB_BUILTIN_ANY   ? (ayes & voters) != 0
                    : warp->id == CB_BUILTIN_ALL ? (ayes & voters) == voters
                                                 : ayes & voters;
  }
}

static Warp prepare_warp(CbMachine *machine, const CbInstruction *in) {
  const CbOperand *operands = cb_unit_operands(machine->grid->unit, in);
  Warp warp = {machine, in, .id = cb_machine_site(machine)->block->builtin->id};
  for (gint32 i = 0; i < in->y; i++)
    warp.arguments[i] =
        cb_rows_view(&machine->grid->rows, operands[i].value, cb_scalar_size(operands[i].scalar));
  warp.is_wide = in->y > VALUE && cb_scalar_is_wide(operands[VALUE].scalar);
  return warp;
}

void cb_sync_warp(CbMachine *machine, const CbInstruction *in) {
  CbGrid *grid = machine->grid;
  Warp warp = prepare_warp(machine, in);
  gboolean is_sync = warp.id == CB_BUILTIN_SYNC_WARP;
  CbMask waiting = {0}, members = {0};
  cb_grid_rejoin(grid);
  CB_FOR_EACH_BIT (number, grid->running.mask.warps) {
    warp.first = number * CB_WARP_SIZE;
    warp.active = grid->running.mask.lanes[number];
    guint32 named = named_lanes(&warp);
    guint32 present = warp.active | (is_sync ? grid->excused.lanes[number] : 0);
    if ((named & grid->alive.lanes[number] & ~present) != 0) {
      cb_mask_set_warp(&waiting, number, warp.active);
      continue;
    }
    cb_mask_set_warp(&members, number, named | warp.active);
    if (warp.id <= CB_BUILTIN_SHUFFLE_XOR)
      shuffle(&warp);
    else if (!is_sync)
      vote(&warp);
    cb_grid_count(grid, CB_COUNT_SHUFFLES, !is_sync);
    machine->steps += CB_WARP_SIZE;
    grid->has_advanced = TRUE;
  }
  if (waiting.warps != 0)
    cb_grid_block(grid, &waiting, CB_WAIT_WARP);
  if (is_sync)
    cb_races_sync_warps(machine, &members);
}

static const char *divergence_advice(void) {
  return _(
      "Every thread of a block must reach the same sync threads, the same number of times. Move it out of the if, or make the loop's limit the same for all threads.");
}

static void report_absent(CbMachine *machine) {
  const CbGrid *grid = machine->grid;
  gboolean is_error = grid->finished.warps != 0;
  machine->lane = cb_mask_first(&grid->running.mask);
  CbDiagnostic *fault = is_error ? cb_fault_stop(machine, CB_DIAGNOSTIC_BARRIER_DIVERGENCE)
                                 : cb_fault_count(machine, CB_DIAGNOSTIC_EARLY_RETURN,
                                                  CB_SEVERITY_WARNING, (guintptr)grid->quit, NULL);
  if (fault == NULL)
    return;
  g_autofree char *who =
      describe_lane(machine, is_error ? cb_mask_first(&grid->finished) : grid->quitter);
  if (is_error) {
    cb_fault_describe(
        fault, divergence_advice(),
        _("only %u of the block's %u threads reach this barrier: %s goes past it to the end of the kernel"),
        cb_mask_count(&grid->running.mask), grid->n_threads, who);
    return;
  }
  cb_fault_relate(fault, grid->quit);
  cb_fault_describe(
      fault,
      _("Today's GPUs let the other threads go on, but a thread that has left cannot do its share, such as loading a tile. Guard the work with an if, and let all threads reach the barrier."),
      _("%s has left by return before this barrier"), who);
}

static void tally_barrier(CbMachine *machine, const CbInstruction *in) {
  const CbGrid *grid = machine->grid;
  guint ayes = 0, thread = 0;
  CB_FOR_EACH_THREAD (thread, &grid->running.mask)
    ayes += *cb_rows_narrow(&grid->rows, in->a, thread) != 0;
  guint32 result = in->x == CB_BUILTIN_SYNC_THREADS_AND ? ayes == cb_mask_count(&grid->running.mask)
                   : in->x == CB_BUILTIN_SYNC_THREADS_OR ? ayes > 0
                                                         : ayes;
  CB_FOR_EACH_THREAD (thread, &grid->running.mask)
    cb_rows_edit_narrow(&grid->rows, in->d)[thread] = result;
}

void cb_sync_barrier(CbMachine *machine, const CbInstruction *in) {
  CbGrid *grid = machine->grid;
  grid->has_advanced = TRUE;
  if (grid->n_ready > 0 || grid->n_blocked > 0) {
    cb_grid_block(grid, &grid->running.mask, CB_WAIT_BARRIER);
    return;
  }
  if (cb_machine_checks(machine) && (grid->finished.warps != 0 || grid->quit != NULL))
    report_absent(machine);
  if (in->x != CB_BUILTIN_SYNC_THREADS)
    tally_barrier(machine, in);
  cb_mask_remove(&grid->excused, &grid->excused);
  cb_grid_count(grid, CB_COUNT_BARRIERS, 1);
  cb_races_barrier(machine);
}

/* Makes a blocked group the acting one, so that a fault is found on its block. */
static char *act_as(CbMachine *machine, const CbGroup *group) {
  machine->grid->running = *group;
  return describe_lane(machine, cb_mask_first(&group->mask));
}

void cb_sync_report_deadlock(CbMachine *machine, CbWait wait) {
  const CbGroup *stuck = machine->grid->blocked, *other = stuck + 1;
  while (stuck->wait != wait)
    stuck++;
  g_autofree char *elsewhere = wait == CB_WAIT_BARRIER ? act_as(machine, other) : NULL;
  const CbBlock *other_barrier = elsewhere != NULL ? cb_thread_block(machine) : NULL;
  g_autofree char *who = act_as(machine, stuck);
  CbDiagnostic *fault = cb_fault_stop(
      machine, wait == CB_WAIT_MEMORY ? CB_DIAGNOSTIC_DEADLOCK : CB_DIAGNOSTIC_BARRIER_DIVERGENCE);
  cb_fault_relate(fault, other_barrier);
  if (wait == CB_WAIT_BARRIER)
    cb_fault_describe(fault, divergence_advice(),
                      _("%s waits at this barrier, while %s waits at another"), who, elsewhere);
  else if (wait == CB_WAIT_WARP)
    cb_fault_describe(
        fault,
        _("Every lane that the mask names must reach the same call. Move it out of the if, or leave the other lanes out of the mask."),
        _("%s waits here for other lanes of its warp, which never come"), who);
  else
    cb_fault_describe(
        fault,
        _("A block must not wait for a later one: a GPU need not start that until this one ends, and the simulator never does. Split the work into two launches, use sync threads within a block, and release every lock."),
        _("%s spins in this loop, waiting for a change that no running thread will make"), who);
}
