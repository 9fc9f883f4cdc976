/* One request of one warp: a line from each of its threads to the memory that it asked for. */
#pragma once

#include <gtk/gtk.h>

#include "runtime/sim/cb-profile.h"

/* With a caption. It keeps a copy of `sample`. */
GtkWidget *cb_warp_picture_new(const CbWarpSample *sample);
