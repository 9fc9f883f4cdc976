/* Lookups in the tables of operators and memory spaces. */
#include "blocks/language/cb-op.h"

#include <string.h>

#define OPERATOR_INFO(id, symbol, precedence, genus) {symbol, CB_PRECEDENCE_##precedence, genus},
static const CbOperatorInfo operators[] = {{"", CB_PRECEDENCE_ASSIGN, "assign"},
                                           CB_BINARY_OPERATORS(OPERATOR_INFO)
                                               CB_UNARY_OPERATORS(OPERATOR_INFO)};

#define SPACE_NAME(id, name) name,
static const char *const spaces[] = {"unknown", CB_SPACES(SPACE_NAME)};

const CbOperatorInfo *cb_operator_info(CbOperator op) { return &operators[op]; }

CbOperator cb_operator_find_binary(const char *symbol, gsize length) {
  if (length == 0 || length > 2)
    return CB_OPERATOR_NONE;
  char second = length == 2 ? symbol[1] : '\0';
  for (CbOperator op = CB_OPERATOR_ADD; op < CB_OPERATOR_NEGATE; op++)
    if (operators[op].symbol[0] == symbol[0] && operators[op].symbol[1] == second)
      return op;
  return CB_OPERATOR_NONE;
}

CbOperator cb_operator_find_unary(const char *symbol) {
  for (CbOperator op = CB_OPERATOR_NEGATE; op < G_N_ELEMENTS(operators); op++)
    if (strcmp(operators[op].symbol, symbol) == 0)
      return op;
  return CB_OPERATOR_NONE;
}

const char *cb_space_name(CbSpace space) { return spaces[space]; }

CbSpace cb_space_find(const char *name) {
  for (CbSpace space = CB_SPACE_LOCAL; space < CB_N_SPACES; space++)
    if (strcmp(spaces[space], name) == 0)
      return space;
  return CB_SPACE_UNKNOWN;
}
