/* A genus's label, in the user's language, as a list of tokens; and a block in plain words. */
#pragma once

#include "blocks/tree/cb-block.h"

typedef struct {
  const char *words; /* interned; NULL for a slot */
  guint slot;
  guint part; /* the number of the optional part that it is in, or 0 */
} CbLabelToken;

typedef struct {
  guint count;
  CbLabelToken tokens[];
} CbLabel;

/* Never freed. */
const CbLabel *cb_genus_get_label(const CbGenus *genus);
/* Whether an optional part shows. `revealed` is a set of ids of holes that do, or NULL. */
gboolean cb_block_shows_token(const CbBlock *block, const CbLabelToken *token,
                              GHashTable *revealed);

/* A field as the user reads it: a choice's label, or a string with its escapes. Interned. */
const char *cb_field_label(const CbBlock *block, guint slot);
const char *cb_choice_label(const CbChoice *choice);

typedef struct {
  const char *open, *between, *close; /* interned, or NULL */
} CbPunctuation;

const CbPunctuation *cb_list_punctuation(const CbBlock *block, guint slot);
/* Whether C would need parentheses around the value. */
gboolean cb_block_needs_parentheses(const CbBlock *block);

/* The block's first line as it reads on the canvas: "for i from 0 below n". */
char *cb_block_describe(const CbBlock *block);
