/* From the teacher's lab to one that can grade, and that can be handed out. */
#pragma once

#include <gio/gio.h>

#include "runtime/lab/cb-lab.h"

/* Runs the solution on each test, which it must pass. The result has a starter in its place. A lab
 * that is sealed already comes back as it is. */
CbLab *cb_lab_seal(CbLab *lab, GCancellable *cancellable, GError **error);
/* A sealed lab less its hidden tests. Fails if its starter would give the solution away. */
CbLab *cb_lab_for_students(const CbLab *sealed, GCancellable *cancellable, GError **error);
