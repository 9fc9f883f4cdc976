/* All that a server needs for one run, as one tar archive. */
#pragma once

#include "runtime/native/cb-workspace.h"

/* Packs the sources in `workspace` with support/serve.sh, its orders, and the data files that the
 * program names. `build` is the command that makes "program". */
GBytes *cb_parcel_pack(const CbRun *run, CbWorkspace *workspace, const char *const *build,
                       const char *const *environment, GError **error);

guint cb_remote_seconds(const CbRunOptions *options);
gboolean cb_remote_has_launcher(const CbRunOptions *options);
