/* The parser's view of its tokens and placeholders. */
#include "blocks/formula/cb-parser.h"

#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/tree/cb-walk.h"

void cb_parser_fail(CbParser *parser, const char *format, ...) {
  if (parser->error == NULL) {
    va_list arguments;
    va_start(arguments, format);
    parser->error = g_error_new_valist(CB_ERROR, CB_ERROR_INVALID, format, arguments);
    va_end(arguments);
    if (parser->end->line > 1)
      g_prefix_error(&parser->error, _("line %u: "), parser->token->line);
  }
  parser->token = parser->end;
}

void cb_parser_fail_expecting(CbParser *parser, const char *what) {
  if (parser->token == parser->end)
    cb_parser_fail(parser, _("the formula ends where it needs %s"), what);
  else
    cb_parser_fail(parser, _("expected %s, but found “%s”"), what, parser->token->text);
}

const CbToken *cb_parser_peek(const CbParser *parser, guint ahead) {
  return parser->token + MIN(ahead, (gsize)(parser->end - parser->token));
}

const CbToken *cb_parser_advance(CbParser *parser) {
  return parser->token < parser->end ? parser->token++ : parser->end;
}

gboolean cb_token_is(const CbToken *token, const char *text) {
  return (token->kind == CB_TOKEN_SYMBOL || token->kind == CB_TOKEN_WORD) &&
         token->text[0] == text[0] && g_str_equal(token->text, text);
}

gboolean cb_token_is_name(const CbToken *token) {
  return token->kind == CB_TOKEN_NAME ||
         (token->kind == CB_TOKEN_WORD && !cb_word_is_reserved(token->text));
}

gboolean cb_parser_accept(CbParser *parser, const char *text) {
  return cb_token_is(parser->token, text) && cb_parser_advance(parser) != NULL;
}

void cb_parser_expect(CbParser *parser, const char *text) {
  if (!cb_parser_accept(parser, text)) {
    g_autofree char *quoted = g_strdup_printf("“%s”", text);
    cb_parser_fail_expecting(parser, quoted);
  }
}

const char *cb_parser_name(CbParser *parser) {
  if (!cb_token_is_name(parser->token))
    cb_parser_fail_expecting(parser, _("a name"));
  return cb_parser_advance(parser)->text;
}

gboolean cb_parser_more(CbParser *parser, const char *closer) {
  if (parser->token != parser->end && !cb_token_is(parser->token, closer))
    return TRUE;
  cb_parser_expect(parser, closer);
  return FALSE;
}

gboolean cb_parser_descend(CbParser *parser) {
  if (++parser->depth > 2 * CB_MAX_DEPTH)
    cb_parser_fail(parser, _("blocks are nested more than %d deep"), CB_MAX_DEPTH);
  return parser->error == NULL;
}

CbBlock *cb_parser_make(CbParser *parser, const char *genus) {
  CbBlock *block = cb_block_new_named(genus);
  if (parser->origin != NULL)
    cb_block_set_origin(block, parser->origin);
  if (parser->keeps_lines)
    CB_WALK (walk, block)
      walk.block->line = parser->token->line;
  return block;
}

void cb_parser_add(CbBlock *parent, guint slot, CbBlock *child) {
  cb_block_insert(parent, slot, parent->slots[slot].count, child);
}

/* The last use of an argument takes it, so earlier ones copy it whole. */
static gboolean takes_now(CbParser *parser, const CbToken *use) {
  if (parser->arguments[use->argument].kind != CB_ARGUMENT_TAKE)
    return FALSE;
  for (const CbToken *later = use + 1; later < parser->end; later++)
    if (later->kind == CB_TOKEN_BLOCKS && later->argument == use->argument)
      return FALSE;
  return parser->taken[use->argument] = TRUE;
}

CbBlock *cb_parser_take_block(CbParser *parser) {
  const CbArgument *argument = &parser->arguments[parser->token->argument];
  if (argument->kind == CB_ARGUMENT_BLOCKS || cb_block_is(argument->copied, CB_OP_LOOSE)) {
    cb_parser_fail_expecting(parser, _("a value"));
    return cb_parser_make(parser, "hole");
  }
  return takes_now(parser, cb_parser_advance(parser)) ? argument->taken
                                                      : cb_block_copy(argument->copied);
}

gboolean cb_parser_take_blocks(CbParser *parser, CbBlock *parent, guint slot) {
  if (parser->token->kind != CB_TOKEN_BLOCKS)
    return FALSE;
  const CbArgument *argument = &parser->arguments[parser->token->argument];
  if (argument->kind == CB_ARGUMENT_BLOCKS) {
    cb_parser_advance(parser);
    CB_FOR_EACH (block, argument->blocks)
      cb_parser_add(parent, slot, cb_block_copy(block));
    return TRUE;
  }
  if (!cb_block_is(argument->copied, CB_OP_LOOSE))
    return FALSE;
  g_autoptr(CbBlock) loose = takes_now(parser, cb_parser_advance(parser))
                                 ? argument->taken
                                 : cb_block_copy(argument->copied);
  cb_block_splice(parent, slot, parent->slots[slot].count, loose, 0);
  return TRUE;
}
