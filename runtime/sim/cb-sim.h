/* The simulator as an engine; cb_run() is the way to run it. */
#pragma once

#include "runtime/engine/cb-engine.h"
#include "runtime/sim/machine/cb-machine.h"

/* Makes `replay`, a new machine, watch the cells of the races that `first` ran into, so that it
 * can name both sides. Returns FALSE if there are none. */
gboolean cb_sim_watch_races(CbMachine *replay, const CbMachine *first);
