/* Expressions, by precedence climbing. */
#include <glib/gi18n.h>

#include "blocks/formula/cb-parser.h"

static CbBlock *parse_prefix(CbParser *parser);

static CbBlock *make_text(CbParser *parser, const char *genus, const char *text) {
  CbBlock *block = cb_parser_make(parser, genus);
  cb_block_set_field(block, 0, text);
  return block;
}

static CbBlock *wrap(CbParser *parser, const char *genus, CbRole role, CbBlock *inner) {
  CbBlock *block = cb_parser_make(parser, genus);
  cb_block_set_child(block, role, inner);
  return block;
}

void cb_parse_values(CbParser *parser, CbBlock *parent, guint slot, const char *closer) {
  while (cb_parser_more(parser, closer)) {
    if (!cb_parser_take_blocks(parser, parent, slot))
      cb_parser_add(parent, slot, cb_parse_value(parser));
    if (!cb_token_is(parser->token, closer) && parser->token != parser->end)
      cb_parser_expect(parser, ",");
  }
}

static CbBlock *parse_parts(CbParser *parser, const char *type, const char *closer) {
  CbBlock *block =
      type != NULL ? make_text(parser, "construct", type) : cb_parser_make(parser, "initializer");
  cb_parse_values(parser, block, cb_block_role(block, CB_ROLE_VALUES), closer);
  return block;
}

static CbBlock *parse_call(CbParser *parser, const char *name) {
  const CbType *made =
      g_str_has_prefix(name, "make_") ? cb_type_find(name + strlen("make_")) : NULL;
  if (made != NULL && made->is_vector)
    return parse_parts(parser, made->name, ")");
  CbBlock *call = make_text(parser, "call", name);
  if (parser->is_ours && cb_builtin_find(name) != NULL)
    call->flags |= CB_BLOCK_BUILTIN;
  cb_parse_values(parser, call, cb_block_role(call, CB_ROLE_ARGUMENTS), ")");
  return call;
}

static gboolean is_thread_variable(const char *name) {
  return cb_connector_find_choice(&cb_language_get("thread")->connectors[0], name) != NULL;
}

static CbBlock *parse_name(CbParser *parser) {
  const CbToken *token = cb_parser_advance(parser);
  if (cb_parser_accept(parser, "("))
    return parse_call(parser, token->text);
  if (cb_parser_accept(parser, "{"))
    return parse_parts(parser, token->text, "}");
  if (cb_token_is(parser->token, ".") && is_thread_variable(token->text)) {
    CbBlock *thread = make_text(parser, "thread", token->text);
    cb_parser_advance(parser);
    cb_block_set_text(thread, CB_ROLE_AXIS, cb_parser_name(parser));
    return thread;
  }
  CbBlock *name = make_text(parser, "name", token->text);
  if (parser->is_ours && token->kind == CB_TOKEN_WORD && cb_constant_find(token->text) != NULL)
    name->flags |= CB_BLOCK_BUILTIN;
  return name;
}

/* `dim3(8, 8)`, `float2{x, y}`, or C++'s `float(n)`. */
static CbBlock *parse_typed(CbParser *parser) {
  const char *name = cb_parser_advance(parser)->text;
  const CbType *type = cb_type_find(name);
  if (cb_parser_accept(parser, "{"))
    return parse_parts(parser, name, "}");
  cb_parser_expect(parser, "(");
  if (type == NULL || type->kind == CB_TYPE_STRUCT)
    return parse_parts(parser, name, ")");
  CbBlock *cast = wrap(parser, "cast", CB_ROLE_VALUE, cb_parse_value(parser));
  cb_block_set_text(cast, CB_ROLE_TYPE, name);
  cb_parser_expect(parser, ")");
  return cast;
}

static CbBlock *parse_primary(CbParser *parser) {
  const CbToken *token = parser->token;
  if (token->kind == CB_TOKEN_NUMBER || token->kind == CB_TOKEN_STRING)
    return make_text(parser, token->kind == CB_TOKEN_NUMBER ? "number" : "string",
                     cb_parser_advance(parser)->text);
  if (token->kind == CB_TOKEN_BLOCKS)
    return cb_parser_take_block(parser);
  if (token->kind == CB_TOKEN_GENUS)
    return cb_parse_generic(parser);
  if (cb_token_is_name(token))
    return parse_name(parser);
  if (cb_parser_accept(parser, "true") || cb_parser_accept(parser, "false"))
    return make_text(parser, "boolean", token->text);
  if (cb_parser_accept(parser, "{"))
    return parse_parts(parser, NULL, "}");
  if (cb_parser_accept(parser, "(")) {
    CbBlock *inner = cb_parse_value(parser);
    cb_parser_expect(parser, ")");
    return inner;
  }
  if (token->kind == CB_TOKEN_TYPE ||
      (token->kind == CB_TOKEN_WORD && cb_type_find(token->text) != NULL))
    return parse_typed(parser);
  if (!cb_parser_accept(parser, "?"))
    cb_parser_fail_expecting(parser, _("a value"));
  return cb_parser_make(parser, "hole");
}

static CbBlock *parse_indices(CbParser *parser, CbBlock *array) {
  CbBlock *element = wrap(parser, "index", CB_ROLE_VALUE, array);
  guint slot = cb_block_role(element, CB_ROLE_INDICES);
  cb_block_clear(element, slot);
  while (element->slots[slot].count < element->genus->connectors[slot].max &&
         cb_parser_accept(parser, "[")) {
    cb_parser_add(element, slot, cb_parse_value(parser));
    cb_parser_expect(parser, "]");
  }
  return element;
}

static CbBlock *make_increment(CbParser *parser, const char *symbol, const char *order,
                               CbBlock *target) {
  CbBlock *increment = wrap(parser, "increment", CB_ROLE_TARGET, target);
  cb_block_set_text(increment, CB_ROLE_OPERATOR, symbol);
  cb_block_set_text(increment, CB_ROLE_ORDER, order);
  return increment;
}

static CbBlock *parse_postfix(CbParser *parser) {
  CbBlock *value = parse_primary(parser);
  do {
    const char *symbol = parser->token->text;
    if (cb_token_is(parser->token, "[")) {
      value = parse_indices(parser, value);
    } else if (cb_parser_accept(parser, ".") || cb_parser_accept(parser, "->")) {
      value = wrap(parser, "member", CB_ROLE_VALUE, value);
      cb_block_set_text(value, CB_ROLE_NAME, cb_parser_name(parser));
    } else if (cb_parser_accept(parser, "++") || cb_parser_accept(parser, "--")) {
      value = make_increment(parser, symbol, "postfix", value);
    } else {
      break;
    }
  } while (cb_parser_descend(parser));
  return value;
}

static const char *accept_type_in_parentheses(CbParser *parser) {
  if (!cb_token_is(parser->token, "(") || !cb_parser_sees_type(parser, 1, FALSE))
    return NULL;
  cb_parser_advance(parser);
  const char *type = cb_parse_type(parser);
  cb_parser_expect(parser, ")");
  return type;
}

static CbBlock *parse_unary(CbParser *parser, CbOperator op) {
  const CbOperatorInfo *info = cb_operator_info(op);
  const CbToken *next = parser->token;
  if (op == CB_OPERATOR_NEGATE && next->kind == CB_TOKEN_NUMBER &&
      strchr("-'", next->text[0]) == NULL) {
    g_autofree char *negative = g_strconcat("-", cb_parser_advance(parser)->text, NULL);
    return make_text(parser, "number", negative);
  }
  CbBlock *unary = wrap(parser, info->genus, CB_ROLE_VALUE, parse_prefix(parser));
  cb_block_set_text(unary, CB_ROLE_OPERATOR, info->symbol);
  return unary;
}

static CbBlock *parse_prefix_operation(CbParser *parser) {
  const CbToken *token = parser->token;
  const char *type = accept_type_in_parentheses(parser);
  if (type != NULL) {
    CbBlock *cast = wrap(parser, "cast", CB_ROLE_VALUE, parse_prefix(parser));
    cb_block_set_text(cast, CB_ROLE_TYPE, type);
    return cast;
  }
  if (cb_parser_accept(parser, "sizeof")) {
    type = accept_type_in_parentheses(parser);
    return type != NULL ? make_text(parser, "size-of-type", type)
                        : wrap(parser, "size-of", CB_ROLE_VALUE, parse_prefix(parser));
  }
  if (token->kind != CB_TOKEN_SYMBOL)
    return parse_postfix(parser);
  if (cb_parser_accept(parser, "++") || cb_parser_accept(parser, "--"))
    return make_increment(parser, token->text, "prefix", parse_prefix(parser));
  if (cb_parser_accept(parser, "&") || cb_parser_accept(parser, "*"))
    return wrap(parser, token->text[0] == '&' ? "address" : "dereference", CB_ROLE_VALUE,
                parse_prefix(parser));
  if (cb_parser_accept(parser, "+"))
    return parse_prefix(parser);
  CbOperator op = cb_operator_find_unary(token->text);
  if (op == CB_OPERATOR_NONE)
    return parse_postfix(parser);
  cb_parser_advance(parser);
  return parse_unary(parser, op);
}

static CbBlock *parse_prefix(CbParser *parser) {
  guint depth = parser->depth;
  cb_parser_descend(parser);
  CbBlock *value = parse_prefix_operation(parser);
  parser->depth = depth;
  return value;
}

static CbBlock *parse_binary(CbParser *parser, CbPrecedence weakest) {
  guint depth = parser->depth;
  CbBlock *left = parse_prefix(parser);
  while (parser->token->kind == CB_TOKEN_SYMBOL) {
    const char *symbol = parser->token->text;
    const CbOperatorInfo *info = cb_operator_info(cb_operator_find_binary(symbol, strlen(symbol)));
    if (info->precedence < weakest || !cb_parser_descend(parser))
      break;
    left = wrap(parser, info->genus, CB_ROLE_LEFT, left);
    cb_block_set_text(left, CB_ROLE_OPERATOR, cb_parser_advance(parser)->text);
    cb_block_set_child(left, CB_ROLE_RIGHT, parse_binary(parser, info->precedence + 1));
  }
  parser->depth = depth;
  return left;
}

static gboolean is_assignment(const CbToken *token) {
  return token->kind == CB_TOKEN_SYMBOL && g_str_has_suffix(token->text, "=") &&
         cb_operator_find_binary(token->text, strlen(token->text)) == CB_OPERATOR_NONE;
}

CbBlock *cb_parse_value(CbParser *parser) {
  guint depth = parser->depth;
  CbBlock *value = parse_binary(parser, CB_PRECEDENCE_OR);
  cb_parser_descend(parser);
  if (cb_parser_accept(parser, "?")) {
    value = wrap(parser, "choose", CB_ROLE_CONDITION, value);
    cb_block_set_child(value, CB_ROLE_LEFT, cb_parse_value(parser));
    cb_parser_expect(parser, ":");
    cb_block_set_child(value, CB_ROLE_RIGHT, cb_parse_value(parser));
  } else if (is_assignment(parser->token)) {
    value = wrap(parser, "assign", CB_ROLE_TARGET, value);
    cb_block_set_text(value, CB_ROLE_OPERATOR, cb_parser_advance(parser)->text);
    cb_block_set_child(value, CB_ROLE_VALUE, cb_parse_value(parser));
  }
  parser->depth = depth;
  return value;
}
