/* The debugger's state, shared by its moves and its queries. */
#pragma once

#include "runtime/sim/cb-debugger.h"
#include "runtime/sim/machine/cb-machine.h"

typedef gboolean (*CbMatch)(const CbDebugger *debugger, const CbMachine *machine);

/* When a machine that the debugger runs should pause. */
typedef struct {
  guint64 until;    /* at this moment at the latest */
  CbMatch match;    /* or NULL */
  gboolean is_scan; /* matches are only noted */
  guint64 last_match;
} CbGoal;

struct CbDebugger {
  CbCompilation *compilation;
  CbCode *code;
  CbRunOptions options;
  CbMachine *machine;
  CbDebugPosition position;
  GString *output; /* as far as any machine has come */

  guint chosen[3];
  GArray *breakpoints; /* of CbBlockId */
  CbGoal goal;

  GPtrArray *snapshots; /* of CbMachine, oldest first; the first is at moment 0 */
  gint64 snapshot_interval, unsaved_time;

  /* The run's first error, once some move has come to it. */
  CbDiagnostics *faults;
  const CbDiagnostic *fault;
  CbAccess fault_at;
};

/* Runs `machine`, which need not be the debugger's own, to `goal`. Returns the last match, or 0. */
guint64 cb_debugger_run(CbDebugger *debugger, CbMachine *machine, CbGoal goal,
                        GCancellable *cancellable);
/* The number of snapshots from before `moment`. */
guint cb_debugger_count_snapshots(const CbDebugger *debugger, guint64 moment);

static inline const CbSite *cb_machine_marked_site(const CbMachine *machine) {
  const CbUnit *unit = cb_machine_unit(machine);
  return cb_unit_site(unit, (guint)(machine->mark - cb_unit_instruction(unit, 0)));
}
