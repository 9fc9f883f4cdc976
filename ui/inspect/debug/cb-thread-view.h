/* The chosen thread's variables, beside a grid of all the block's threads with one warp a row.
 * Choosing a variable shows its value in every thread. */
#pragma once

#include "ui/inspect/debug/cb-debug-session.h"

#define CB_TYPE_THREAD_VIEW (cb_thread_view_get_type())
G_DECLARE_FINAL_TYPE(CbThreadView, cb_thread_view, CB, THREAD_VIEW, GtkBox)

GtkWidget *cb_thread_view_new(CbDebugSession *session);
