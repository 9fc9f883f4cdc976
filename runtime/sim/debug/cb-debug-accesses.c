/* Who touches what: the debugger runs a copy of the machine ahead, or again, and watches it. */
#include "runtime/sim/debug/cb-debugger-private.h"
#include "runtime/sim/machine/cb-fault.h"

#define STEPS_A_SLICE 10000
#define MAX_SLICES 100
#define MAX_ACCESSES 65536

static GArray *log_next_statement(CbDebugger *debugger) {
  g_autoptr(CbMachine) scout = cb_machine_copy(debugger->machine);
  scout->log = g_array_new(FALSE, FALSE, sizeof(CbAccess));
  for (guint number = 1; number < scout->memory.allocations->len; number++) {
    cb_memory_get(&scout->memory, number)->is_watched = TRUE;
    cb_allocation_close(cb_memory_get(&scout->memory, number));
  }
  debugger->goal = (CbGoal){.until = 0};
  scout->quiet_until = 0;
  guint slices = 0;
  do
    cb_machine_run(scout, STEPS_A_SLICE);
  while (scout->state == CB_MACHINE_RUNNING && scout->log->len < MAX_ACCESSES &&
         ++slices < MAX_SLICES);
  return g_array_ref(scout->log);
}

GArray *cb_debugger_accesses(CbDebugger *debugger) {
  g_autoptr(GArray) log = log_next_statement(debugger);
  GArray *accesses = g_array_sized_new(FALSE, FALSE, sizeof(CbDebugAccess), log->len);
  for (guint i = 0; i < log->len; i++) {
    const CbAccess *logged = &g_array_index(log, CbAccess, i);
    CbDebugAccess access = {logged->allocation,
                            (gint64)logged->offset,
                            logged->size,
                            cb_access_changes(logged->kind),
                            logged->lane % CB_HOST_LANE,
                            logged->block->id};
    g_array_append_val(accesses, access);
  }
  return accesses;
}

/* The last write to a byte from snapshot `index` up to the moment `until`. */
static CbAccess watch_stretch(CbDebugger *debugger, guint index, guint64 until,
                              const CbWatch *watch, GCancellable *cancellable) {
  g_autoptr(CbMachine) scout = cb_machine_copy(debugger->snapshots->pdata[index]);
  cb_machine_watch(scout, watch->allocation, watch->at);
  cb_debugger_run(debugger, scout, (CbGoal){.until = until}, cancellable);
  return g_array_index(scout->watches, CbWatch, 0).write;
}

gboolean cb_debugger_find_writer(CbDebugger *debugger, guint allocation, gsize offset, guint thread,
                                 CbDebugWriter *writer, GCancellable *cancellable) {
  const CbMemory *memory = &debugger->machine->memory;
  const CbAllocation *memory_of =
      cb_memory_get(memory, cb_memory_number(memory, cb_address_of(allocation)));
  CbWatch watch = {.allocation = allocation, .at = offset + memory_of->stride * thread};
  if (watch.at >= memory_of->extent || !cb_allocation_has_any(memory_of, watch.at, 1))
    return FALSE;
  guint64 until = debugger->position.moment;
  CbAccess write = {0};
  for (guint i = cb_debugger_count_snapshots(debugger, until); write.block == NULL && i-- > 0;) {
    write = watch_stretch(debugger, i, until, &watch, cancellable);
    until = ((CbMachine *)debugger->snapshots->pdata[i])->moment + 1;
    if (g_cancellable_is_cancelled(cancellable))
      return FALSE;
  }
  if (write.block == NULL)
    return FALSE;
  *writer = (CbDebugWriter){write.moment, write.block->id, write.block->line,
                            write.lane != CB_HOST_LANE ? cb_block_name(write.unit->block) : NULL,
                            cb_access_describe_thread(&write)};
  return TRUE;
}
