/* Puts a test, and the commands that it runs, in another language and a decimal-comma locale. */
#pragma once

#include "tests/support/cb-test.h"

/* The paths of the .po files. */
const GPtrArray *cb_test_catalogues(void);

/* FALSE where the locale cannot be made. */
gboolean cb_test_speak(const char *catalogue);
#define CB_SPEAK_OR_SKIP(catalogue)                                                                \
  CB_SKIP_UNLESS(cb_test_speak(catalogue), "localedef and the sources of de_DE")
