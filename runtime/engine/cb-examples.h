/* The built-in examples: the programs that samples/index.ini lists.
 *
 *   [matrix-multiply-tiled]          the file's name, without .cublocks
 *   Title=Tiled matrix multiply      Title, Summary, Topic and Version may have Title[zh_TW]=…
 *   Summary=…
 *   Topic=Matrices
 *   Level=2                          1 to 3
 *   Group=matrix-multiply            versions of one computation share it
 *   Version=Tiled
 */
#pragma once

#include <glib.h>

typedef struct {
  char *name, *path;
  char *title, *summary, *topic; /* in the user's language */
  guint level;
  char *group, *version; /* NULL for one that stands alone */
} CbExample;

/* Of CbExample, in the index's order. Read once, and never freed. */
const GPtrArray *cb_examples(void);
const CbExample *cb_example_find(const char *name);
/* The versions in its group, itself included. The caller frees the array. */
GPtrArray *cb_example_versions(const CbExample *example);
