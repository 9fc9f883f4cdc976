/* The pieces of one dialect's helper files, by the words that they define. */
#pragma once

#include "codegen/print/cb-dialect.h"

typedef struct {
  const char *text; /* whole lines */
  guint order;
  gboolean is_header;
} CbPiece;

/* NULL when no piece defines `word`. Pieces are never freed. */
const CbPiece *cb_library_find(CbDialect dialect, const char *word);

/* The start of the next identifier in C `text` outside comments and strings, or NULL. */
const char *cb_next_word(const char *text, gsize *length);
