/* The generated code, live. The canvas's selection lights up in it, and its cursor selects there.
 */
#pragma once

#include <adwaita.h>

#include "ui/window/session/cb-session.h"

#define CB_TYPE_CODE_PANE (cb_code_pane_get_type())
G_DECLARE_FINAL_TYPE(CbCodePane, cb_code_pane, CB, CODE_PANE, AdwBin)

GtkWidget *cb_code_pane_new(CbSession *session);
