/* One pass over the escaped text, so that no style starts inside another. */
#include "ui/lesson/cb-lesson-text.h"

#include "ui/common/cb-widgets.h"

#define STYLES                                                                                     \
  "`([^`\\n]+)`|\\*\\*([^*\\n]+)\\*\\*|(?<![A-Za-z0-9_])\\*(\\w[^*`\\n]*(?<! ))\\*|^(- )"

/* By the groups of STYLES. */
static const char *const around[][2] = {
    {"<span font_family='monospace' size='92%' bgcolor='#888' bgalpha='18%'>", "</span>"},
    {"<b>", "</b>"},
    {"<i>", "</i>"},
};

static gboolean apply_style(const GMatchInfo *match, GString *markup, G_GNUC_UNUSED gpointer data) {
  guint group = (guint)g_match_info_get_match_count(match) - 1;
  g_autofree char *words = g_match_info_fetch(match, (int)group);
  if (group > G_N_ELEMENTS(around))
    g_string_append(markup, "• ");
  else
    g_string_append_printf(markup, "%s%s%s", around[group - 1][0], words, around[group - 1][1]);
  return FALSE;
}

char *cb_lesson_markup(const char *text) {
  g_autoptr(GRegex) styles = g_regex_new(STYLES, G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *escaped = g_markup_escape_text(text, -1);
  return g_regex_replace_eval(styles, escaped, -1, 0, 0, apply_style, NULL, NULL);
}

GtkWidget *cb_lesson_text_new(const char *text) {
  GtkWidget *label = cb_paragraph_new("", NULL);
  g_autofree char *markup = cb_lesson_markup(text);
  gtk_label_set_markup(GTK_LABEL(label), markup);
  gtk_label_set_selectable(GTK_LABEL(label), TRUE);
  return label;
}
