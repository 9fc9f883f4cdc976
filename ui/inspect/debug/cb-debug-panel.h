/* The Threads panel: the debugger's buttons, where it stands, and what it sees there. */
#pragma once

#include <adwaita.h>

#include "ui/inspect/debug/cb-debug-session.h"

#define CB_TYPE_DEBUG_PANEL (cb_debug_panel_get_type())
G_DECLARE_FINAL_TYPE(CbDebugPanel, cb_debug_panel, CB, DEBUG_PANEL, GtkBox)

GtkWidget *cb_debug_panel_new(CbRunner *runner);
CbDebugSession *cb_debug_panel_get_session(CbDebugPanel *self);
/* Runs to the first breakpoint, or with none to the first kernel. */
void cb_debug_panel_start(CbDebugPanel *self);
