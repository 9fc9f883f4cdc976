/* Cuts a formula into tokens, with each placeholder already replaced by its argument. */
#pragma once

#include "blocks/formula/cb-build.h"

typedef enum {
  CB_TOKEN_END,
  CB_TOKEN_SYMBOL,
  CB_TOKEN_WORD,
  CB_TOKEN_NAME, /* a word from an argument, which is never a keyword */
  CB_TOKEN_TYPE, /* a whole type from an argument */
  CB_TOKEN_GENUS,
  CB_TOKEN_NUMBER,
  CB_TOKEN_STRING,
  CB_TOKEN_COMMENT,
  CB_TOKEN_BLOCKS,
} CbTokenKind;

typedef struct {
  CbTokenKind kind;
  const char *text; /* interned, but for a symbol */
  guint line;
  guint argument; /* the index of the one that holds its blocks */
} CbToken;

/* Of CbToken, ending in CB_TOKEN_END; NULL for text that is no formula. */
GArray *cb_lex(const char *text, const CbArgument *arguments, guint n_arguments, GError **error);
/* Appends `text` as a string literal that cb_lex() reads back. */
void cb_append_string_literal(GString *out, const char *text);
