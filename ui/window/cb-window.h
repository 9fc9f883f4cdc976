/* One program's window: the header bar, the start page, and the editor with its panes. */
#pragma once

#include <adwaita.h>

#include "ui/window/run/cb-runner.h"

#define CB_TYPE_WINDOW (cb_window_get_type())
G_DECLARE_FINAL_TYPE(CbWindow, cb_window, CB, WINDOW, AdwApplicationWindow)

/* It shows nothing until it is given one of the pages or programs below. */
CbWindow *cb_window_new(GtkApplication *application);
CbSession *cb_window_get_session(CbWindow *self);
CbRunner *cb_window_get_runner(CbWindow *self);

void cb_window_show_start_page(CbWindow *self);
/* These read on a worker, and ask before unsaved work is lost. */
void cb_window_open_file(CbWindow *self, const char *path);
void cb_window_open_example(CbWindow *self, const CbExample *example);
void cb_window_recover(CbWindow *self, CbRecovery *recovery);
/* Closes with no question. Unsaved work comes back at the next start. */
void cb_window_suspend(CbWindow *self);
