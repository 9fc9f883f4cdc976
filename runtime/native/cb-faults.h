/* What can go wrong in a native run, in a student's words. A `block` may be NULL. */
#pragma once

#include "runtime/engine/cb-report.h"

/* `detail` is in the words of the device's library. */
void cb_add_device_fault(CbReport *report, CbDiagnosticKind kind, const CbBlock *block,
                         const char *detail);
void cb_add_crash(CbReport *report, const CbBlock *block, int signal_number);
void cb_add_time_limit(CbReport *report, guint seconds);
void cb_add_failed_build(CbReport *report, const CbBlock *block, const char *log);

/* For an event that says what the engine lacks; NULL for any other. */
GError *cb_missing_error(const char *event, const char *detail);
