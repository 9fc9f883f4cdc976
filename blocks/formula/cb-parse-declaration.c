/* Types, variables, arrays, structs and functions. */
#include <glib/gi18n.h>

#include "blocks/formula/cb-parser.h"

static const char *const type_words[] = {"const", "volatile", "unsigned", "signed", "struct", NULL};
static const char *const integer_words[] = {"unsigned", "signed", "char", "short",
                                            "long",     "int",    NULL};
static const char *const keywords[] = {"if",   "else",    "for",   "while",    "do",     "switch",
                                       "case", "default", "break", "continue", "return", "goto",
                                       "enum", "sizeof",  "true",  "false",    NULL};

static gboolean is_among(const char *const *words, const char *word) {
  for (; *words != NULL; words++)
    if ((*words)[0] == word[0] && g_str_equal(*words, word))
      return TRUE;
  return FALSE;
}

static gboolean starts_type(const char *word) {
  return is_among(type_words, word) || cb_type_find(word) != NULL;
}

gboolean cb_word_is_reserved(const char *word) {
  return is_among(keywords, word) || starts_type(word);
}

/* A struct's name looks like a variable's, so what follows it decides. */
gboolean cb_parser_sees_type(const CbParser *parser, guint ahead, gboolean before_name) {
  const CbToken *first = cb_parser_peek(parser, ahead++);
  const CbToken *second = cb_parser_peek(parser, ahead);
  if (first->kind == CB_TOKEN_TYPE || (first->kind == CB_TOKEN_WORD && starts_type(first->text)))
    return !cb_token_is(second, "(") && !cb_token_is(second, "{");
  if (first->kind != CB_TOKEN_WORD || !cb_token_is_name(first))
    return FALSE;
  guint stars = 0;
  while (cb_token_is(cb_parser_peek(parser, ahead + stars), "*"))
    stars++;
  const CbToken *after = cb_parser_peek(parser, ahead + stars);
  if (!before_name)
    return stars > 0 && cb_token_is(after, ")");
  const CbToken *last = cb_parser_peek(parser, ahead + stars + 1);
  return cb_token_is_name(after) &&
         (stars == 0 || (last->kind == CB_TOKEN_SYMBOL && strchr("=;,[()", last->text[0]) != NULL &&
                         last->text[1] == '\0'));
}

static void append_word(GString *type, const char *word) {
  if (type->len > 0 && type->str[type->len - 1] != '*')
    g_string_append_c(type, ' ');
  g_string_append(type, word);
}

static void append_qualifiers(CbParser *parser, GString *type) {
  while (cb_token_is(parser->token, "const") || cb_token_is(parser->token, "volatile"))
    append_word(type, cb_parser_advance(parser)->text);
}

static gboolean sees_integer_word(const CbParser *parser) {
  return parser->token->kind == CB_TOKEN_WORD && is_among(integer_words, parser->token->text);
}

static const char *parse_base(CbParser *parser) {
  g_autoptr(GString) type = g_string_new(NULL);
  append_qualifiers(parser, type);
  cb_parser_accept(parser, "struct");
  if (parser->token->kind < CB_TOKEN_WORD || parser->token->kind > CB_TOKEN_TYPE)
    cb_parser_fail_expecting(parser, _("a type"));
  gboolean is_integer = sees_integer_word(parser);
  do
    append_word(type, cb_parser_advance(parser)->text);
  while (is_integer && sees_integer_word(parser));
  append_qualifiers(parser, type);
  return g_intern_string(type->str);
}

static const char *parse_stars(CbParser *parser, const char *base) {
  g_autoptr(GString) type = g_string_new(base);
  for (;;) {
    if (cb_parser_accept(parser, "*")) {
      append_word(type, "*");
      append_qualifiers(parser, type);
    } else if (cb_parser_accept(parser, "[")) {
      gboolean has_length = parser->token->kind == CB_TOKEN_NUMBER;
      g_string_append_printf(type, "[%s]", has_length ? cb_parser_advance(parser)->text : "");
      cb_parser_expect(parser, "]");
    } else {
      const CbType *known = cb_type_parse(type->str, NULL);
      return known != NULL ? known->name : g_intern_string(type->str);
    }
  }
}

const char *cb_parse_type(CbParser *parser) { return parse_stars(parser, parse_base(parser)); }

/* The stars, name and extents that follow the base type. */
static CbBlock *parse_declarator(CbParser *parser, const char *genus, const char *base) {
  CbBlock *block = cb_parser_make(parser, genus);
  cb_block_set_text(block, CB_ROLE_TYPE, parse_stars(parser, base));
  if (cb_block_is(block, CB_OP_PARAMETER) && cb_parser_accept(parser, "__restrict__"))
    cb_block_set_text(block, CB_ROLE_RESTRICT, "yes");
  cb_block_set_text(block, CB_ROLE_NAME, cb_parser_name(parser));
  gint8 extents = block->genus->role_slots[CB_ROLE_EXTENTS];
  if (extents >= 0)
    cb_block_clear(block, (guint)extents);
  while (extents >= 0 && cb_parser_accept(parser, "[")) {
    gboolean is_empty = cb_token_is(parser->token, "]");
    cb_parser_add(block, (guint)extents,
                  is_empty ? cb_parser_make(parser, "hole") : cb_parse_value(parser));
    cb_parser_expect(parser, "]");
  }
  if (block->genus->role_slots[CB_ROLE_VALUE] >= 0 && cb_parser_accept(parser, "="))
    cb_block_set_child(block, CB_ROLE_VALUE, cb_parse_value(parser));
  return block;
}

/* Accepts `word` only where it stands before a declaration, so that it is free as a name. */
static gboolean accept_prefix(CbParser *parser, const char *word) {
  return cb_token_is(parser->token, word) && cb_parser_sees_type(parser, 1, TRUE) &&
         cb_parser_accept(parser, word);
}

static CbSpace accept_space(CbParser *parser) {
  if (parser->token->kind != CB_TOKEN_WORD)
    return CB_SPACE_UNKNOWN;
  if (cb_token_is(cb_parser_peek(parser, 1), "__shared__") && cb_parser_accept(parser, "extern")) {
    cb_parser_advance(parser);
    return CB_SPACE_DYNAMIC;
  }
  if (accept_prefix(parser, "__shared__"))
    return CB_SPACE_SHARED;
  if (accept_prefix(parser, "__constant__"))
    return CB_SPACE_CONSTANT;
  CbSpace space = cb_space_find(parser->token->text);
  return space != CB_SPACE_UNKNOWN && accept_prefix(parser, cb_space_name(space))
             ? space
             : CB_SPACE_UNKNOWN;
}

static gboolean is_allocated(const CbParser *parser, CbSpace space) {
  if (space != CB_SPACE_MANAGED)
    return space >= CB_SPACE_HOST;
  const CbToken *token = parser->token;
  while (token < parser->end && !cb_token_is(token, "[") && !cb_token_is(token, ";") &&
         !cb_token_is(token, "="))
    token++;
  return cb_token_is(token, "[");
}

static CbBlock *parse_enum(CbParser *parser) {
  CbBlock *block = cb_parser_make(parser, "enum");
  if (cb_token_is_name(parser->token))
    cb_block_set_text(block, CB_ROLE_NAME, cb_parser_name(parser));
  cb_parser_expect(parser, "{");
  while (cb_parser_more(parser, "}")) {
    CbBlock *enumerator = cb_parser_make(parser, "enumerator");
    cb_block_append(block, CB_ROLE_BODY, enumerator);
    cb_block_set_text(enumerator, CB_ROLE_NAME, cb_parser_name(parser));
    if (cb_parser_accept(parser, "="))
      cb_block_set_child(enumerator, CB_ROLE_VALUE, cb_parse_value(parser));
    if (!cb_token_is(parser->token, "}"))
      cb_parser_expect(parser, ",");
  }
  return block;
}

static CbBlock *parse_struct(CbParser *parser) {
  CbBlock *block = cb_parser_make(parser, "struct");
  cb_block_set_text(block, CB_ROLE_NAME, cb_parser_name(parser));
  cb_parse_body(parser, block, cb_block_role(block, CB_ROLE_BODY));
  return block;
}

gboolean cb_parse_declaration(CbParser *parser, CbBlock *parent, guint slot) {
  gboolean is_struct =
      cb_token_is(cb_parser_peek(parser, 2), "{") && cb_parser_accept(parser, "struct");
  if (is_struct || cb_parser_accept(parser, "enum")) {
    cb_parser_add(parent, slot, is_struct ? parse_struct(parser) : parse_enum(parser));
    return TRUE;
  }
  gboolean is_setting = accept_prefix(parser, "setting");
  CbSpace space = is_setting ? CB_SPACE_UNKNOWN : accept_space(parser);
  if (!cb_parser_sees_type(parser, 0, TRUE))
    return FALSE;
  const char *base = parse_base(parser);
  do {
    const char *genus = is_setting ? "setting" : is_allocated(parser, space) ? "array" : "declare";
    CbBlock *block = parse_declarator(parser, genus, base);
    if (space != CB_SPACE_UNKNOWN)
      cb_block_set_text(block, CB_ROLE_SPACE, cb_space_name(space));
    cb_parser_add(parent, slot, block);
  } while (cb_parser_accept(parser, ","));
  return TRUE;
}

static void parse_parameters(CbParser *parser, CbBlock *function) {
  guint slot = cb_block_role(function, CB_ROLE_PARAMETERS);
  if (cb_token_is(cb_parser_peek(parser, 1), ")"))
    cb_parser_accept(parser, "void");
  while (cb_parser_more(parser, ")")) {
    if (parser->token->kind == CB_TOKEN_GENUS || cb_token_is(parser->token, "?")) {
      cb_parser_add(function, slot, cb_parse_value(parser));
    } else if (!cb_parser_take_blocks(parser, function, slot)) {
      gboolean is_restrict = accept_prefix(parser, "restrict");
      CbBlock *parameter = parser->token->kind == CB_TOKEN_BLOCKS
                               ? cb_parser_take_block(parser)
                               : parse_declarator(parser, "parameter", parse_base(parser));
      if (is_restrict)
        cb_block_set_text(parameter, CB_ROLE_RESTRICT, "yes");
      cb_parser_add(function, slot, parameter);
    }
    if (!cb_token_is(parser->token, ")"))
      cb_parser_expect(parser, ",");
  }
}

/* Whether a name and "(" come before anything that ends a declarator. */
static gboolean sees_function_head(const CbParser *parser) {
  const CbToken *token = parser->token;
  while ((token->kind >= CB_TOKEN_WORD && token->kind <= CB_TOKEN_TYPE) || cb_token_is(token, "*"))
    token++;
  return token - parser->token >= 2 && cb_token_is(token, "(") && cb_token_is_name(token - 1);
}

static CbBlock *parse_head(CbParser *parser) {
  const CbToken *next = cb_parser_peek(parser, 1);
  if (cb_token_is(parser->token, "int") && cb_token_is(next, "main"))
    next = cb_parser_advance(parser) + 2;
  if ((cb_token_is(next, "{") || cb_token_is(next, "(")) && cb_parser_accept(parser, "main"))
    return cb_parser_make(parser, "main");
  if (!sees_function_head(parser))
    return NULL;
  CbBlock *function = NULL;
  if (cb_parser_accept(parser, "kernel") || cb_parser_accept(parser, "__global__")) {
    cb_parser_accept(parser, "void");
    function = cb_parser_make(parser, "kernel");
  } else {
    const char *side = accept_prefix(parser, "device") || accept_prefix(parser, "__device__")
                           ? "device"
                       : accept_prefix(parser, "both") ? "both"
                                                       : "host";
    if (!cb_parser_sees_type(parser, 0, TRUE))
      return NULL;
    function = cb_parser_make(parser, "function");
    cb_block_set_text(function, CB_ROLE_SIDE, side);
    cb_block_set_text(function, CB_ROLE_TYPE, cb_parse_type(parser));
  }
  cb_block_set_text(function, CB_ROLE_NAME, cb_parser_name(parser));
  return function;
}

CbBlock *cb_parse_function(CbParser *parser) {
  CbBlock *function = parse_head(parser);
  if (function == NULL)
    return NULL;
  if (cb_parser_accept(parser, "("))
    parse_parameters(parser, function);
  if (cb_block_is(function, CB_OP_KERNEL) && cb_parser_accept(parser, "bounds")) {
    cb_parser_expect(parser, "(");
    cb_parse_values(parser, function, cb_block_role(function, CB_ROLE_BOUNDS), ")");
  }
  cb_parse_body(parser, function, cb_block_role(function, CB_ROLE_BODY));
  return function;
}
