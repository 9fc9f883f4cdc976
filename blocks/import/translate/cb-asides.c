/* What stands beside the code: comments, pragmas, and the branches of #if that are not taken. */
#include "blocks/import/translate/cb-translator.h"

#define HANDOUT_MARK "@@"

CbAsides cb_asides_start(CbPlace place) {
  if (cb_place_line(place) == 0)
    return (CbAsides){0};
  return (CbAsides){.source = place.source, .next = cb_source_token_at(place.source, place.offset)};
}

/* One line of a comment, without the marks that frame it. Indentation in a // comment stays. */
static void append_words(GString *words, char *line, gboolean is_starred) {
  if (is_starred) {
    line += strspn(line, " \t");
    line += strspn(line, "*");
  }
  g_strchomp(line += line[0] == ' ');
  if (g_str_has_prefix(line, HANDOUT_MARK))
    g_string_append_printf(words, _("To do: %s"), g_strchug(line + strlen(HANDOUT_MARK)));
  else
    g_string_append(words, line);
  g_string_append_c(words, '\n');
}

static void append_comment(GString *words, const CbToken *comment) {
  gboolean is_starred = comment->text[1] == '*';
  g_autofree char *inside = g_strdup(comment->text + 2);
  for (gsize end = strlen(inside); is_starred && end > 0 && strchr("*/", inside[end - 1]); end--)
    inside[end - 1] = '\0';
  g_auto(GStrv) lines = g_strsplit(inside, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    append_words(words, *line, is_starred);
  if (lines[0] == NULL)
    g_string_append_c(words, '\n');
}

static gboolean continues_comment(const CbToken *token) {
  return token->kind == CXToken_Comment && token->starts_line &&
         token->line == token[-1].last_line + 1 && strstr(token->text, HANDOUT_MARK) == NULL;
}

/* Comments on adjacent lines make one block. One at the end of a line is its statement's note. */
static void read_comment(CbTranslator *t, CbStack stack) {
  CbAsides *asides = &t->frame->asides;
  const CbToken *first = asides->next;
  g_autoptr(GString) words = g_string_new(NULL);
  do
    append_comment(words, asides->next++);
  while (first->starts_line && continues_comment(asides->next));
  const char *text = g_strchomp(words->str + strspn(words->str, "\n"));
  if (!first->starts_line && asides->last != NULL && !cb_token_is(first - 1, "}") &&
      strstr(first->text, HANDOUT_MARK) == NULL)
    cb_block_add_note(asides->last, text);
  else if (text[0] != '\0')
    cb_block_append(stack.owner, stack.role,
                    cb_block_stamp(cb_make_text("comment", text),
                                   cb_place_line((CbPlace){asides->source, 0, first->line})));
}

/* The rest of a directive, on one line. */
static char *directive_text(const CbToken *first) {
  GString *text = g_string_new(NULL);
  for (const CbToken *token = first; cb_token_continues_directive(token);
       token = cb_token_next(token))
    g_string_append_printf(text, "%s%s", token > first && token->offset > token[-1].end ? " " : "",
                           token->text);
  return g_string_free(text, FALSE);
}

static void warn_left_out(CbTranslator *t, const CbToken *pragma) {
  g_autofree char *text = directive_text(pragma);
  cb_unit_report(t->unit, CB_SEVERITY_WARNING, (CbPlace){t->frame->asides.source, 0, pragma->line},
                 NULL, _("no block stands for “#pragma %s” here, so it is left out"), text);
}

static void read_pragma(CbTranslator *t, const CbToken *pragma, CbStack stack) {
  CbPlace place = {t->frame->asides.source, pragma->offset, pragma->line};
  g_autofree char *text = directive_text(pragma);
  if (cb_token_is(pragma, "omp") || cb_token_is(pragma, "ctocuda"))
    cb_block_append(stack.owner, stack.role,
                    cb_block_stamp(cb_make_text("directive", text), cb_place_line(place)));
  else if (cb_token_is(pragma, "unroll") || cb_token_is(pragma, "nounroll"))
    t->frame->asides.unroll = pragma;
  else if (cb_token_is(pragma, "pack"))
    cb_unit_report(t->unit, CB_SEVERITY_ERROR, place, NULL,
                   _("blocks cannot express packed structs"));
  else if (!cb_token_is(pragma, "once"))
    warn_left_out(t, pragma);
}

void cb_asides_flush(CbTranslator *t, CbPlace until, CbStack stack) {
  CbAsides *asides = &t->frame->asides;
  if (asides->source == NULL || until.source != asides->source)
    return;
  if (asides->unroll != NULL && asides->next->offset < until.offset)
    warn_left_out(t, g_steal_pointer(&asides->unroll));
  while (asides->next->offset < until.offset) {
    const CbToken *token = asides->next;
    if (token->kind == CXToken_Comment && !token->inactive) {
      read_comment(t, stack);
      continue;
    }
    if (token->starts_directive && !token->inactive && cb_token_is(token + 1, "pragma"))
      read_pragma(t, token + 2, stack);
    if (token->starts_directive)
      asides->last = NULL;
    asides->next++;
  }
}

void cb_asides_skip(CbTranslator *t, CbPlace until) {
  CbAsides *asides = &t->frame->asides;
  while (asides->source != NULL && until.source == asides->source &&
         asides->next->offset < until.offset)
    asides->next++;
}

const char *cb_asides_take_unroll(CbTranslator *t) {
  const CbToken *pragma = g_steal_pointer(&t->frame->asides.unroll);
  if (pragma == NULL)
    return "none";
  if (cb_token_is(pragma, "nounroll"))
    return "1";
  g_autofree char *count = directive_text(cb_token_next(pragma));
  const CbGenus *loop = cb_language_get("for");
  const CbChoice *choice = cb_connector_find_choice(
      &loop->connectors[loop->role_slots[CB_ROLE_UNROLL]],
      count[0] == '\0' ? "all" : g_strstrip(g_strdelimit(count, "()", ' ')));
  if (choice == NULL)
    warn_left_out(t, pragma);
  return choice != NULL ? choice->value : "none";
}

static gboolean is_conditional(const CbToken *hash) {
  return g_str_has_prefix(hash[1].text, "if") || g_str_has_prefix(hash[1].text, "el") ||
         cb_token_is(hash + 1, "endif");
}

/* Those helpers ask for the versions of the toolkit and the GPU, and the next export has them too.
 */
static gboolean is_in_exported_helper(const CbTranslator *t, const char *condition) {
  return cb_count_spellings(t, "cb_check_cuda") > 0 &&
         (strstr(condition, "CUDART_VERSION") != NULL ||
          strstr(condition, "__CUDA_ARCH__") != NULL);
}

void cb_asides_warn_inactive(CbTranslator *t, CbSource *source) {
  const CbToken *branch = NULL;
  gboolean warned = FALSE;
  CB_FOR_EACH_TOKEN (token, source) {
    if (!token->inactive) {
      if (cb_token_is(token, "_Pragma"))
        cb_unit_report(t->unit, CB_SEVERITY_WARNING, (CbPlace){source, 0, token->line},
                       _("Write it as a #pragma line."),
                       _("no block stands for “_Pragma”, so it is left out"));
      branch = NULL;
      warned = FALSE;
    } else if (branch == NULL) {
      branch = token;
    } else if (!warned && token->starts_line && token->kind != CXToken_Comment &&
               !(token->starts_directive && is_conditional(token))) {
      g_autofree char *text = directive_text(branch + 1);
      if (!is_in_exported_helper(t, text))
        cb_unit_report(t->unit, CB_SEVERITY_WARNING, (CbPlace){source, 0, branch->line},
                       _("To have it instead, change the condition and open the file again."),
                       _("the branch after “#%s” is not taken, so its code is left out"), text);
      warned = TRUE;
    }
  }
}
