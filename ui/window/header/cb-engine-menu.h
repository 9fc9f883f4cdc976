/* The button that chooses what to run on, and shows each device's properties or what it lacks. */
#pragma once

#include <adwaita.h>

#define CB_TYPE_ENGINE_MENU (cb_engine_menu_get_type())
G_DECLARE_FINAL_TYPE(CbEngineMenu, cb_engine_menu, CB, ENGINE_MENU, AdwBin)
