/* What the user is typing: what it is for, what could complete it, and what it does to the program.
 */
#pragma once

#include "ui/canvas/model/cb-insert.h"

typedef enum {
  CB_DRAFT_LINE,    /* new statements or functions */
  CB_DRAFT_VALUE,   /* what fills a socket, or a list's new item */
  CB_DRAFT_REWRITE, /* a statement, a function's head or a parameter, as a formula */
  CB_DRAFT_FIELD,
  CB_DRAFT_NOTE,
} CbDraftKind;

/* It is about the board's cursor, which stays where it is meanwhile. */
typedef struct {
  CbBoard *board;
  CbDraftKind kind;
  CbInsertMode mode;
  guint slot; /* of a field */
} CbDraft;

/* For typing at the cursor, and for changing what is there. */
CbDraft cb_draft_for_typing(CbBoard *board);
CbDraft cb_draft_for_editing(CbBoard *board);

/* The field that it is for, or NULL. */
const CbConnector *cb_draft_get_field(const CbDraft *draft);
/* What is there now, as text. */
char *cb_draft_read(const CbDraft *draft);
/* A few words on what belongs there. */
char *cb_draft_describe(const CbDraft *draft);
/* Whether `text` makes sense as it is, so that it is no search. */
gboolean cb_draft_understands(const CbDraft *draft, const char *text);
/* Fails, and changes nothing, when `text` cannot stand there. */
gboolean cb_draft_apply(const CbDraft *draft, const char *text, GError **error);

typedef struct {
  const char *word;  /* interned: replaces the word being typed, or a field's whole text; or NULL */
  const char *label; /* interned: how that reads */
  const char *detail; /* interned, or NULL */
  CbOffer *offer;     /* a whole block instead */
} CbSuggestion;

/* Of CbSuggestion, for what stands before the caret. Free it with g_array_unref(). */
GArray *cb_draft_suggest(const CbDraft *draft, const char *text);
/* Where the word that a suggestion replaces begins. */
const char *cb_draft_find_word(const CbDraft *draft, const char *text);
