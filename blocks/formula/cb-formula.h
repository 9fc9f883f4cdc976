/* Formulas: blocks written as text, much like C. docs/formulas.md has the notation. */
#pragma once

#include "blocks/tree/cb-block.h"

/* What a user typed. Code that a composite block stands for comes back as that block. */
CbBlock *cb_formula_parse_value(const char *text, GError **error);
/* A loose block that holds the statements. The last semicolon may be left out. */
CbBlock *cb_formula_parse_statements(const char *text, GError **error);
/* A whole program, not yet laid out. Each block's line is its line of `text`. */
CbBlock *cb_formula_parse_program(const char *text, GError **error);
/* One block of any kind: a function, a statement or a value. */
CbBlock *cb_formula_parse_entry(const char *text, GError **error);

/* A block of any kind, as text that parses back to it. */
char *cb_formula_write(const CbBlock *block);
