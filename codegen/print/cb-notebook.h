/* A Jupyter notebook that builds and runs a program on a hosted GPU, such as Colab's. */
#pragma once

#include <glib.h>

/* nbformat 4, around the text of a .cu file. `files` maps relative paths to the GBytes that the
 * notebook writes there first, and may be NULL. */
char *cb_notebook_wrap(const char *cuda, GHashTable *files);
