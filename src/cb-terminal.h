/* Shows a run on the terminal: its output as it comes, and a status line that leaves no trace. */
#pragma once

#include "runtime/engine/cb-run.h"

typedef struct {
  gboolean status_shown;
  gboolean mid_line;    /* the program's last line is not ended yet */
  gboolean output_lost; /* standard output could not be written */
} CbTerminal;

CbRunListener cb_terminal_listener(CbTerminal *terminal);
/* Leaves the cursor at the start of an empty line, for the tool's own messages. */
void cb_terminal_settle(CbTerminal *terminal);
