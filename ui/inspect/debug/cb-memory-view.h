/* One array of the paused program, with the cells that this step reads and writes marked. */
#pragma once

#include "ui/inspect/debug/cb-debug-session.h"

#define CB_TYPE_MEMORY_VIEW (cb_memory_view_get_type())
G_DECLARE_FINAL_TYPE(CbMemoryView, cb_memory_view, CB, MEMORY_VIEW, GtkBox)

GtkWidget *cb_memory_view_new(CbDebugSession *session);
