/* `@genus(slot, ...) { stack }`, which writes any block by its spec alone. */
#include <glib/gi18n.h>

#include "blocks/formula/cb-parser.h"

static const char *parse_field(CbParser *parser, const CbConnector *connector) {
  if (connector->field == CB_FIELD_TYPE && parser->token->kind != CB_TOKEN_STRING)
    return cb_parse_type(parser);
  if (parser->token->kind < CB_TOKEN_WORD || parser->token->kind > CB_TOKEN_STRING)
    cb_parser_fail_expecting(parser, _("a name"));
  return cb_parser_advance(parser)->text;
}

/* The first slot from `slot` on that is written between the parentheses. */
static guint next_inline(const CbGenus *genus, guint slot) {
  while (slot < genus->n_connectors && genus->connectors[slot].kind == CB_CONNECTOR_STACK)
    slot++;
  return slot;
}

static void parse_inline_slots(CbParser *parser, CbBlock *block) {
  const CbGenus *genus = block->genus;
  for (guint slot = next_inline(genus, 0); cb_parser_more(parser, ")");
       slot = next_inline(genus, slot + 1)) {
    if (slot == genus->n_connectors) {
      cb_parser_fail(parser, _("a “%s” block has no more slots"), genus->name);
      return;
    }
    const CbConnector *connector = &genus->connectors[slot];
    if (connector->kind == CB_CONNECTOR_FIELD) {
      cb_block_set_field(block, slot, parse_field(parser, connector));
    } else if (connector->kind == CB_CONNECTOR_SOCKET) {
      cb_block_free(cb_block_exchange(block, slot, 0, cb_parse_value(parser)));
    } else {
      cb_block_clear(block, slot);
      if (next_inline(genus, slot + 1) == genus->n_connectors && !cb_token_is(parser->token, "[")) {
        cb_parse_values(parser, block, slot, ")");
        return;
      }
      cb_parser_expect(parser, "[");
      cb_parse_values(parser, block, slot, "]");
    }
    if (!cb_token_is(parser->token, ")"))
      cb_parser_expect(parser, ",");
  }
}

CbBlock *cb_parse_generic(CbParser *parser) {
  const char *name = parser->token->text;
  if (cb_language_find(name) == NULL) {
    cb_parser_fail(parser, _("there is no block called “%s”"), name);
    name = "hole";
  }
  CbBlock *block = cb_parser_make(parser, name);
  cb_parser_advance(parser);
  if (cb_parser_accept(parser, "("))
    parse_inline_slots(parser, block);
  for (guint slot = 0; slot < block->genus->n_connectors; slot++)
    if (block->genus->connectors[slot].kind == CB_CONNECTOR_STACK &&
        cb_token_is(parser->token, "{"))
      cb_parse_body(parser, block, slot);
  return block;
}
