/* The application: its style, its actions, and the windows that it starts with. */
#pragma once

#include <adwaita.h>

#define CB_TYPE_APPLICATION (cb_application_get_type())
G_DECLARE_FINAL_TYPE(CbApplication, cb_application, CB, APPLICATION, AdwApplication)

CbApplication *cb_application_new(void);
