/* One window's debugger, which moves on a worker so that the window never freezes.
 * Signal: "changed", for anything that the getters give. */
#pragma once

#include "runtime/sim/cb-debugger.h"
#include "ui/window/run/cb-runner.h"

#define CB_TYPE_DEBUG_SESSION (cb_debug_session_get_type())
G_DECLARE_FINAL_TYPE(CbDebugSession, cb_debug_session, CB, DEBUG_SESSION, GObject)

/* An edit ends it. `runner` must outlive it. */
CbDebugSession *cb_debug_session_new(CbRunner *runner);

/* On a snapshot of the program. A program that cannot run is told so. */
void cb_debug_session_start(CbDebugSession *self, CbMove first);
void cb_debug_session_end(CbDebugSession *self);
void cb_debug_session_move(CbDebugSession *self, CbMove move);
void cb_debug_session_choose_block(CbDebugSession *self, const guint index[3]);
void cb_debug_session_choose_thread(CbDebugSession *self, guint thread);
/* Asks who last wrote a byte, and then goes to that moment. */
void cb_debug_session_find_writer(CbDebugSession *self, guint allocation, gsize offset);
void cb_debug_session_go_to_writer(CbDebugSession *self);
void cb_debug_session_pause(CbDebugSession *self);

gboolean cb_debug_session_is_moving(CbDebugSession *self);
/* NULL when it has not started, and while it moves. The rest need it. */
CbDebugger *cb_debug_session_get_debugger(CbDebugSession *self);
guint cb_debug_session_get_thread(CbDebugSession *self);
/* Of CbDebugAccess. */
const GArray *cb_debug_session_get_accesses(CbDebugSession *self);
/* The last question's answer: NULL if none was asked since the last move, and with no `who` if
 * nobody wrote there. */
const CbDebugWriter *cb_debug_session_get_writer(CbDebugSession *self);
/* The length of the rows of the array that `declaration` made, or 0. */
gsize cb_debug_session_row_length(CbDebugSession *self, CbBlockId declaration);
/* "5", or "(5, 2)" in a block of two dimensions. */
char *cb_debug_name_thread(const CbDebugPosition *position, guint thread);
