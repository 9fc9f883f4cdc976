/* Guesses how far a machine is through what it is doing: a launch, or the host's outermost loop. */
#include "runtime/sim/machine/cb-machine.h"

static CbProgress launch_progress(const CbMachine *machine) {
  const CbGrid *grid = machine->grid;
  double fraction = grid->block > 0 ? (double)grid->block / (double)grid->n_blocks : NAN;
  double steps = (double)(machine->steps - grid->first_step);
  return (CbProgress){cb_block_name(grid->unit->block), fraction, steps / fraction - steps};
}

CbProgress cb_machine_progress(const CbMachine *machine) {
  return machine->on_device ? launch_progress(machine) : (CbProgress){NULL, NAN, NAN};
}
