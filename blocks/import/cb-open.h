/* Opens any FILE: a .cublocks program directly, and a .cu or .c file through the importer. */
#pragma once

#include <gio/gio.h>

#include "blocks/check/cb-diagnostic.h"

typedef enum {
  CB_OPEN_PLAIN = 0,
  CB_OPEN_ALONE = 1, /* for a stranger's file: refuse it if it includes a header from its folder */
} CbOpenFlags;

typedef struct {
  /* Not yet checked or laid out; each block has its line of the file. NULL if the import was
   * refused. Steal it to keep it. */
  CbBlock *program;
  CbDiagnostics *diagnostics; /* the importer's warnings, and every reason for a refusal */
  gboolean imported;          /* so the file is no place to save the program */
} CbOpened;

/* Whether the name is that of a file to import. */
gboolean cb_path_is_source(const char *path);

/* Fails for a file that cannot be read, and with CB_ERROR_UNAVAILABLE where the importer is needed
 * and missing. It blocks for a few tenths of a second, and may run on any thread. */
CbOpened *cb_open(const char *path, CbOpenFlags flags, GCancellable *cancellable, GError **error);
void cb_opened_free(CbOpened *opened);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbOpened, cb_opened_free)
