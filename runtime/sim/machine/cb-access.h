/* The acting thread's way into memory, with every check. The quick paths of the host and of warps
 * come here whenever anything is out of the ordinary. Whatever fails has reported its fault. */
#pragma once

#include "runtime/sim/machine/cb-machine.h"

/* What moving memory in bulk costs. One scalar costs nothing more than its instruction, whichever
 * path it takes, so a replay with watches reads the same clocks. */
#define CB_BYTES_A_STEP 16

/* Splits an address, and checks nothing. */
CbSpan cb_machine_span(const CbMachine *machine, CbAddress address, gsize size);
/* Checks that the bytes exist, on whichever side they are. */
gboolean cb_machine_find(CbMachine *machine, CbAddress address, gsize size, CbAccessKind kind,
                         CbSpan *span);
/* Checks all the rest too, and records the access. A write gives the `bytes` that it will store, if
 * it knows them. */
gboolean cb_machine_reach(CbMachine *machine, CbAddress address, gsize size, CbAccessKind kind,
                          const void *bytes, CbSpan *span);

const guint8 *cb_machine_read(CbMachine *machine, CbAddress address, gsize size);
/* Text that ends in a zero byte, or after `most` bytes. */
const char *cb_machine_read_text(CbMachine *machine, CbAddress address, gsize most, gsize *length);
gboolean cb_machine_write(CbMachine *machine, CbAddress address, const void *bytes, gsize size);
void cb_machine_fill(CbMachine *machine, CbAddress address, guint8 byte, gsize size);
void cb_machine_move(CbMachine *machine, CbAddress to, CbAddress from, gsize size);

/* For whoever has filled the bytes of a span itself. */
void cb_span_note_write(CbMachine *machine, const CbSpan *span, CbOrigin origin);
/* For the CUDA runtime, which reaches both sides. */
void cb_span_fill(CbMachine *machine, const CbSpan *span, guint8 byte);
void cb_span_move(CbMachine *machine, const CbSpan *to, const CbSpan *from);
