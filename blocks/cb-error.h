/* Bad input of any kind. A mistake in the user's blocks is a CbDiagnostic instead. */
#pragma once

#include <glib.h>

#define CB_ERROR (cb_error_quark())

typedef enum {
  CB_ERROR_INVALID,     /* malformed input, or a wrong call */
  CB_ERROR_LIMIT,       /* past a stated limit */
  CB_ERROR_VERSION,     /* saved by a newer cuBlocks */
  CB_ERROR_UNAVAILABLE, /* a tool, library or device is missing */
} CbError;

GQuark cb_error_quark(void);
