/* The ways into the parser. */
#include "blocks/formula/cb-formula.h"

#include <glib/gi18n.h>

#include "blocks/formula/cb-expand.h"
#include "blocks/formula/cb-parser.h"
#include "blocks/tree/cb-walk.h"

/* Each parses all its input into the body of a new block. */
typedef CbBlock *Grammar(CbParser *parser);

static CbBlock *parse_one_value(CbParser *parser) {
  CbBlock *loose = cb_parser_make(parser, "loose");
  cb_parser_add(loose, 0, cb_parse_value(parser));
  if (parser->token != parser->end)
    cb_parser_fail_expecting(parser, _("an operator"));
  return loose;
}

static CbBlock *parse_statements(CbParser *parser) {
  CbBlock *loose = cb_parser_make(parser, "loose");
  while (parser->token != parser->end)
    cb_parse_statement(parser, loose, 0);
  return loose;
}

static CbBlock *parse_items(CbParser *parser) {
  CbBlock *loose = cb_parser_make(parser, "loose");
  while (parser->token != parser->end) {
    CbBlock *function = cb_parse_function(parser);
    if (function != NULL)
      cb_parser_add(loose, 0, function);
    else
      cb_parse_statement(parser, loose, 0);
  }
  return loose;
}

static CbBlock *parse_entry(CbParser *parser) {
  gboolean is_bare = parser->token < parser->end && !cb_token_is(parser->end - 1, ";");
  CbBlock *loose = parse_items(parser);
  if (loose->slots[0].count != 1) {
    cb_parser_fail(parser, _("this is not one block"));
  } else if (is_bare && cb_block_is(loose->slots[0].blocks[0], CB_OP_EVALUATE)) {
    CbBlock *value = cb_block_exchange(loose->slots[0].blocks[0], 0, 0, cb_block_new_hole());
    cb_block_set_child(loose, CB_ROLE_BODY, value);
  }
  return loose;
}

/* A comment before a function is its note, and all else that is no function joins the globals. */
static CbBlock *parse_program(CbParser *parser) {
  g_autoptr(CbBlock) items = parse_items(parser);
  CbBlock *program = cb_parser_make(parser, "program"), *globals = NULL;
  CbSlot *all = &items->slots[0];
  for (guint i = 0; i < all->count; i++) {
    CbBlock *item = all->blocks[i];
    if (cb_block_is(item, CB_OP_COMMENT) && i + 1 < all->count &&
        all->blocks[i + 1]->genus->kind == CB_GENUS_HAT) {
      all->blocks[i + 1]->note = cb_block_text(item, CB_ROLE_TEXT);
      cb_block_free(item);
    } else if (item->genus->kind == CB_GENUS_HAT) {
      cb_parser_add(program, 0, item);
    } else {
      if (globals == NULL)
        cb_block_insert(program, 0, 0, globals = cb_parser_make(parser, "globals"));
      cb_parser_add(globals, 0, item);
    }
  }
  all->count = 0;
  return program;
}

static CbBlock *run(CbParser parser, Grammar *grammar, const char *text, guint n_arguments,
                    GError **error) {
  g_autofree gboolean *taken = g_new0(gboolean, n_arguments);
  g_autoptr(GArray) tokens = cb_lex(text, parser.arguments, n_arguments, &parser.error);
  g_autoptr(CbBlock) result = NULL;
  if (tokens != NULL) {
    parser.token = &g_array_index(tokens, CbToken, 0);
    parser.end = parser.token + tokens->len - 1;
    parser.taken = taken;
    result = grammar(&parser);
  }
  for (guint i = 0; i < n_arguments; i++)
    if (parser.arguments[i].kind == CB_ARGUMENT_TAKE && !taken[i])
      cb_block_free(parser.arguments[i].taken);
  if (parser.error == NULL)
    return g_steal_pointer(&result);
  if (parser.is_ours && error == NULL)
    g_error("in the formula %s: %s", text, parser.error->message);
  g_propagate_error(error, parser.error);
  return NULL;
}

static CbBlock *unwrap(CbBlock *loose) {
  g_autoptr(CbBlock) owner = loose;
  return owner != NULL ? cb_block_remove(owner, 0, 0) : NULL;
}

CbBlock *cb_build(CbBuildKind kind, const CbBlock *origin, const char *formula,
                  const CbArgument *arguments, guint n_arguments, GError **error) {
  static Grammar *const grammars[] = {parse_one_value, parse_statements, parse_entry};
  /* The origin may be an argument too, which can be freed on the way. */
  CbBlock source = {.id = origin != NULL ? origin->id : 0,
                    .line = origin != NULL ? origin->line : 0};
  CbParser parser = {
      .arguments = arguments, .origin = origin != NULL ? &source : NULL, .is_ours = TRUE};
  CbBlock *loose = run(parser, grammars[kind], formula, n_arguments, error);
  return kind == CB_BUILD_AS_STATEMENTS ? loose : unwrap(loose);
}

static gboolean has_shape(const CbBlock *root, gboolean is_single, GError **error) {
  const CbBlock *culprit = NULL;
  return cb_block_check_shape(is_single ? root->slots[0].blocks[0] : root, &culprit, error);
}

static CbBlock *parse_typed(Grammar *grammar, const char *text, GError **error) {
  gboolean is_single = grammar == parse_one_value || grammar == parse_entry;
  g_autoptr(CbBlock) root =
      run((CbParser){.keeps_lines = grammar == parse_program}, grammar, text, 0, error);
  if (root == NULL || !has_shape(root, is_single, error))
    return NULL;
  cb_fold(root);
  return is_single ? unwrap(g_steal_pointer(&root)) : g_steal_pointer(&root);
}

CbBlock *cb_formula_parse_value(const char *text, GError **error) {
  return parse_typed(parse_one_value, text, error);
}

CbBlock *cb_formula_parse_statements(const char *text, GError **error) {
  return parse_typed(parse_statements, text, error);
}

CbBlock *cb_formula_parse_program(const char *text, GError **error) {
  return parse_typed(parse_program, text, error);
}

CbBlock *cb_formula_parse_entry(const char *text, GError **error) {
  return parse_typed(parse_entry, text, error);
}
