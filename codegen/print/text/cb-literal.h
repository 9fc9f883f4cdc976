/* Users' text and numbers, written so that a compiler reads them as nothing else. */
#pragma once

#include "blocks/types/cb-value.h"
#include "codegen/print/text/cb-writer.h"

static inline gboolean cb_is_word_character(char c) { return g_ascii_isalnum(c) || c == '_'; }

/* Appends `text[index]` as it stands inside a string literal. */
void cb_append_escaped(GString *literal, const char *text, gsize index);
void cb_write_string(CbWriter *writer, const char *text);
/* One `//` line for each line of `text`. */
void cb_write_comment(CbWriter *writer, const char *text);

/* An expression of exactly this value and, from int up, of its type. It binds at least as tightly
 * as a minus sign does. */
char *cb_value_to_literal(CbValue value);
