/* Text files of numbers, and the .raw format of GPU courses: "N" or "ROWS COLUMNS", then values. */
#include <gio/gio.h>
#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "runtime/data/cb-content.h"

gboolean cb_table_fail(const char *name, guint line, GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  g_set_error(error, CB_ERROR, CB_ERROR_INVALID, "%s:%u: %s", name, line + 1, valid);
  return FALSE;
}

gboolean cb_parse_number(const char *text, double *number) {
  char *end = NULL;
  *number = g_ascii_strtod(text, &end);
  return end != text && *end == '\0';
}

/* The next word of the line at `*at`, which it ends in place; or NULL. */
static char *next_word(char **at) {
  char *word = *at + strspn(*at, " \t");
  *at = word + strcspn(word, " \t");
  if (**at != '\0')
    *(*at)++ = '\0';
  return *word != '\0' ? word : NULL;
}

static gboolean parse_size_line(char *line, CbContent *content) {
  guint64 sizes[] = {0, 1};
  guint count = 0;
  for (char *word; (word = next_word(&line)) != NULL; count++)
    if (count == G_N_ELEMENTS(sizes) ||
        !g_ascii_string_to_unsigned(word, 10, count, G_MAXINT, &sizes[count], NULL))
      return FALSE;
  *content = (CbContent){.rows = sizes[0], .columns = sizes[1], .channels = 1};
  return count > 0;
}

static gboolean parse_values(const char *name, char **lines, guint first, GArray *values,
                             GError **error) {
  for (guint line = first; lines[line] != NULL; line++) {
    char *at = lines[line];
    for (char *word; (word = next_word(&at)) != NULL;) {
      double number = 0;
      /* Spaces part the values here, so a comma can only be a decimal one, or a thousands mark. */
      const char *comma = strchr(word, ',');
      if (comma != NULL && strlen(comma) != strlen(",000") && comma[1] != '\0')
        g_strdelimit(word, ",", '.');
      if (!cb_parse_number(word, &number))
        return cb_table_fail(name, line, error, _("“%.40s” is not a number"), word);
      g_array_append_val(values, number);
    }
  }
  return TRUE;
}

static CbContent *parse_raw(const char *name, char **lines, GError **error) {
  guint first = 0;
  while (lines[first + 1] != NULL && *g_strstrip(lines[first]) == '\0')
    first++;
  g_autoptr(CbContent) content = g_new0(CbContent, 1);
  g_autoptr(GArray) values = g_array_sized_new(FALSE, FALSE, sizeof(double), 1);
  if (!parse_size_line(lines[first], content)) {
    cb_table_fail(name, first, error,
                  _("the first line must be the number of values, or of rows and columns"));
    return NULL;
  }
  if (!parse_values(name, lines, first + 1, values, error))
    return NULL;
  if (values->len != content->rows * content->columns) {
    cb_table_fail(name, first, error, _("this line promises %zu values, but %u follow"),
                  content->rows * content->columns, values->len);
    return NULL;
  }
  content->values = (double *)g_array_free(g_steal_pointer(&values), FALSE);
  return g_steal_pointer(&content);
}

/* Only numbers matter, and every encoding but UTF-16 spells those as ASCII does. */
static char *decode(const char *name, GBytes *bytes, GError **error) {
  gsize size = 0;
  const char *data = g_bytes_get_data(bytes, &size);
  if (size >= 2 && (memcmp(data, "\xFF\xFE", 2) == 0 || memcmp(data, "\xFE\xFF", 2) == 0)) {
    char *text = g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, NULL, error);
    g_prefix_error(error, "%s: ", name);
    return text;
  }
  if (memchr(data, '\0', size) != NULL) {
    cb_table_fail(name, 0, error, _("this is not a text file"));
    return NULL;
  }
  gsize mark = size >= 3 && memcmp(data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
  return g_strndup(data + mark, size - mark);
}

/* Ends each line in place. */
static GPtrArray *split_lines(char *text) {
  GPtrArray *lines = g_ptr_array_new_null_terminated(0, NULL, TRUE);
  for (;;) {
    g_ptr_array_add(lines, text);
    text += strcspn(text, "\r\n");
    if (*text == '\0')
      return lines;
    gsize ending = text[0] == '\r' && text[1] == '\n' ? 2 : 1;
    *text = '\0';
    text += ending;
  }
}

CbContent *cb_parse_table(const char *name, GBytes *bytes, gboolean has_size_line, GError **error) {
  g_autofree char *text = decode(name, bytes, error);
  if (text == NULL)
    return NULL;
  g_autoptr(GPtrArray) lines = split_lines(text);
  return (has_size_line ? parse_raw : cb_parse_csv)(name, (char **)lines->pdata, error);
}
