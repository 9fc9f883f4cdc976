/* Where cuBlocks' own files are: in the build tree, installed, or installed and then moved. */
#pragma once

#include <glib.h>

/* A file or folder that installs under share/cublocks: "samples", or "lessons" from data/. */
char *cb_data_path(const char *name);
/* A program that is built in src/ and installs in libexec/cublocks. It may not exist. */
char *cb_helper_path(const char *name);
/* Every entry point starts with this: the user's language, and C's numbers. */
void cb_locale_init(void);
