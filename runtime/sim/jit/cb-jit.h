/* The host's bytecode as x86-64 code, which runs plain loops several times faster than the
 * interpreter and leaves all that is rare or wrong to it.
 *
 * Each instruction becomes a fixed pattern with the interpreter's checks. Every result goes to the
 * machine's registers at once, so the code can be left and entered at any instruction. In innermost
 * loops, the processor's registers hold copies for reading. */
#pragma once

#include "runtime/sim/machine/cb-memory.h"

/* NULL on other processors, and where the system forbids new code. */
CbJit *cb_jit_new(const CbUnit *host, gboolean checks);
void cb_jit_free(CbJit *jit);
/* Stops at the deadline, or at an instruction that it leaves undone. */
void cb_jit_run(const CbJit *jit, CbMachine *machine);
