/* Guesses how far a machine has come: through the host's outermost counting loop, or its launch. */
#include "runtime/sim/machine/cb-machine.h"

#define MAX_DEPTH 32

static gboolean is_counting_loop(const CbUnit *unit, guint end) {
  const CbInstruction *branch = cb_unit_instruction(unit, end);
  guint relation = branch->opcode - CB_FIRST_BRANCH;
  if (relation >= 2 * CB_N_REGISTER_SCALARS || relation % CB_N_REGISTER_SCALARS > CB_SCALAR_U64 ||
      (guint)branch->x >= end || !branch->sense)
    return FALSE;
  /* The limit must stay in its register, and the counter must just have gone up. */
  for (guint pc = (guint)branch->x; pc < end; pc++)
    if (cb_unit_instruction(unit, pc)->d == branch->b &&
        !cb_opcode_is_store(cb_unit_instruction(unit, pc)->opcode))
      return FALSE;
  return branch[-1].opcode <= CB_OPCODE_ADD_U64 && branch[-1].d == branch->a;
}

/* Leaves `progress` at the outermost such loop around `pc` that is past its first round. */
static void measure_loops(const CbMachine *machine, guint pc, CbProgress *progress) {
  const CbUnit *host = machine->code->host;
  for (guint end = pc, last = cb_unit_routine_at(host, pc)->end; end < last; end++) {
    const CbInstruction *branch = cb_unit_instruction(host, end);
    if ((guint)branch->x > pc || !is_counting_loop(host, end))
      continue;
    gint64 done = machine->registers[branch->a].integer,
           all = machine->registers[branch->b].integer;
    if (done > 0 && done <= all) {
      progress->task = branch;
      progress->fraction = (double)done / (double)all;
    }
  }
}

CbProgress cb_machine_progress(const CbMachine *machine) {
  const CbUnit *host = machine->code->host;
  const CbGrid *grid = machine->grid;
  CbProgress progress = {.fraction = NAN};
  if (machine->on_device)
    progress = (CbProgress){cb_block_name(grid->unit->block), grid->launch,
                            (double)grid->block / (double)grid->n_blocks};
  guint pc = machine->pc;
  for (guint depth = 0; depth < MAX_DEPTH && pc < host->instructions->len; depth++) {
    measure_loops(machine, pc, &progress);
    pc = (guint)machine->registers[cb_unit_routine_at(host, pc)->link].integer - 1;
  }
  return progress;
}
