/* The panels that look inside a run: Data, Threads and Profile. */
#pragma once

#include "ui/inspect/debug/cb-debug-panel.h"
#include "ui/window/panels/cb-panels.h"

/* A run that shows arrays opens Data, and a fault in the simulator opens Threads at that moment. */
CbDebugPanel *cb_inspect_add_panels(CbPanels *panels, CbRunner *runner);
