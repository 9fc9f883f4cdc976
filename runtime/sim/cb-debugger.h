/* Steps through a program in the simulator, forwards and back.
 *
 * It always stands just before a statement, of the host or of the chosen thread block; other thread
 * blocks run unseen. Going back is a replay from a snapshot. A debugger writes no files. Any thread
 * may use it, one at a time; moves block, so make long ones off the UI thread. Whatever a query
 * points to holds until the next move. */
#pragma once

#include "runtime/engine/cb-run.h"

typedef struct CbDebugger CbDebugger;

/* `compilation` has a main and no errors. It starts at the first statement, with checks on. */
CbDebugger *cb_debugger_new(CbCompilation *compilation, const CbRunOptions *options);
void cb_debugger_free(CbDebugger *debugger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbDebugger, cb_debugger_free)

/* Moving. No move goes past a fault. A cancelled one stops at the next statement. */

typedef enum {
  CB_MOVE_STEP,
  CB_MOVE_STEP_BACK,
  /* These also stop at breakpoints. */
  CB_MOVE_CONTINUE,
  CB_MOVE_CONTINUE_BACK,
  CB_MOVE_TO_BARRIER, /* or out of the kernel, if it has no more */
  CB_MOVE_TO_KERNEL,  /* the start of the next launch */
  CB_MOVE_TO_HOST,
  /* These do not. */
  CB_MOVE_TO_FAULT, /* in whichever thread block; or to the end, if there is none */
  CB_MOVE_TO_START,
} CbMove;

void cb_debugger_move(CbDebugger *debugger, CbMove move, GCancellable *cancellable);
/* To a position's or a writer's `moment`. */
void cb_debugger_go_to(CbDebugger *debugger, guint64 moment, GCancellable *cancellable);
/* In a kernel, also goes to that block's start. A launch that lacks the block shows its first. */
void cb_debugger_choose_block(CbDebugger *debugger, const guint index[3],
                              GCancellable *cancellable);
/* On statement blocks. */
void cb_debugger_set_breakpoints(CbDebugger *debugger, const CbBlockId *blocks, guint count);

/* Where it stands */

typedef enum { CB_STOP_STEP, CB_STOP_BREAKPOINT, CB_STOP_FAULT, CB_STOP_END } CbStop;

typedef struct {
  CbStop stop;
  guint64 moment;  /* counts statements, from 1 */
  CbBlockId block; /* the statement that is about to run; 0 at the end */
  guint line;
  const char *kernel; /* NULL on the host, which is thread 0 of 1 */
  guint blocks[3], threads[3], block_index[3];
  guint n_threads;           /* x runs fastest, and each 32 are a warp */
  const CbDiagnostic *fault; /* that this statement will run into, or NULL */
  guint fault_thread;
  int exit; /* at the end */
} CbDebugPosition;

const CbDebugPosition *cb_debugger_position(const CbDebugger *debugger);
/* Both streams, up to here. It need not be UTF-8. */
GString *cb_debugger_output(const CbDebugger *debugger);

typedef enum {
  CB_THREAD_ACTIVE,
  CB_THREAD_MASKED,  /* it has taken another path, and runs later */
  CB_THREAD_WAITING, /* at a barrier, or for other threads */
  CB_THREAD_FINISHED,
} CbThreadState;

CbThreadState cb_debugger_thread_state(const CbDebugger *debugger, guint thread);

/* Variables */

typedef struct {
  const char *name;
  const CbType *type;
  CbBlockId declaration;
  gboolean is_global;
  int key; /* the debugger's own */
} CbDebugVariable;

/* Of CbDebugVariable: those in scope, oldest first. */
GArray *cb_debugger_variables(const CbDebugger *debugger);
/* FALSE unless it is a number to which that thread has given a value. */
gboolean cb_debugger_number(const CbDebugger *debugger, const CbDebugVariable *variable,
                            guint thread, CbValue *value);
/* "3.5", "{x: 1, y: ?}", "&d_a[4]"; NULL where it has no value. Long arrays are cut short. */
char *cb_debugger_format(const CbDebugger *debugger, const CbDebugVariable *variable, guint thread);

/* Memory */

/* The whole allocation that a variable is, or points into. */
typedef struct {
  guint allocation;
  const char *name; /* the variable's */
  CbBlockId declaration;
  CbSpace space;
  const CbType *type; /* of an element */
  gsize length;
  gsize columns; /* of a fixed-size array of several dimensions; else 0 */
  gconstpointer elements;
  const guint8 *written; /* for each byte, whether it has a value; NULL if all have */
} CbDebugArray;

/* Of CbDebugArray, as `thread` sees them. */
GArray *cb_debugger_arrays(const CbDebugger *debugger, guint thread);

typedef struct {
  guint allocation;
  gint64 offset; /* in bytes; at a fault it may lie outside the array */
  gsize size;
  gboolean writes; /* an atomic does too */
  guint thread;
  CbBlockId block;
} CbDebugAccess;

/* Of CbDebugAccess: what the statement that is about to run will touch, or the first many. */
GArray *cb_debugger_accesses(CbDebugger *debugger);

typedef struct {
  guint64 moment;
  CbBlockId block;
  guint line;
  const char *kernel; /* NULL for the host, whose copies count too */
  char *who;          /* "thread (3, 1) of block 2"; the caller frees it */
} CbDebugWriter;

/* Who last wrote byte `offset` of an allocation. FALSE if nobody has. `thread` picks the copy of an
 * array that each thread has. It may replay the run so far. */
gboolean cb_debugger_find_writer(CbDebugger *debugger, guint allocation, gsize offset, guint thread,
                                 CbDebugWriter *writer, GCancellable *cancellable);
