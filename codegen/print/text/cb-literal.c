/* Strings, comments and numbers. */
#include "codegen/print/text/cb-literal.h"

#include <math.h>
#include <string.h>

/* They reorder what a reader sees, so compilers warn of them. */
static gboolean is_direction_control(gunichar c) {
  return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static gboolean is_unprintable(gunichar c) {
  return !g_unichar_validate(c) || g_unichar_iscntrl(c) || is_direction_control(c) || c == 0x2028 ||
         c == 0x2029;
}

/* The character at `text`, and how many bytes it has. A stray byte is an invalid character. */
static gunichar read_character(const char *text, gsize *length) {
  gunichar c = g_utf8_get_char_validated(text, -1);
  *length = g_unichar_validate(c) ? (gsize)(g_utf8_next_char(text) - text) : 1;
  return c;
}

void cb_append_escaped(GString *literal, const char *text, gsize index) {
  static const char plain[] = "\n\t\r\"\\", escaped[] = "ntr\"\\";
  char c = text[index];
  const char *special = strchr(plain, c);
  gboolean starts_trigraph = c == '?' && index > 0 && text[index - 1] == '?';
  if (special != NULL || starts_trigraph)
    g_string_append_c(literal, '\\');
  g_string_append_c(literal, special != NULL ? escaped[special - plain] : c);
}

void cb_write_string(CbWriter *writer, const char *text) {
  g_autoptr(GString) literal = g_string_new("\"");
  for (gsize i = 0, length; text[i] != '\0';) {
    gunichar c = read_character(text + i, &length);
    gboolean in_octal = is_unprintable(c) && c != '\n' && c != '\t' && c != '\r';
    for (gsize end = i + length; i < end; i++) {
      if (in_octal)
        g_string_append_printf(literal, "\\%03o", (guchar)text[i]);
      else
        cb_append_escaped(literal, text, i);
    }
  }
  g_string_append_c(literal, '"');
  cb_write(writer, literal->str);
}

static void write_comment_line(CbWriter *writer, GString *line) {
  cb_write(writer, *g_strchomp(line->str) != '\0' ? "// " : "//");
  cb_write(writer, line->str);
  /* A backslash at the end would make the next line a comment too. */
  gboolean continues = g_str_has_suffix(line->str, "\\") || g_str_has_suffix(line->str, "?\?/");
  cb_write_line(writer, continues ? " //" : "");
  g_string_truncate(line, 0);
}

void cb_write_comment(CbWriter *writer, const char *text) {
  g_autoptr(GString) line = g_string_new(NULL);
  for (gsize length; *text != '\0'; text += length) {
    gunichar c = read_character(text, &length);
    if (c == '\n')
      write_comment_line(writer, line);
    else
      g_string_append_unichar(line, is_unprintable(c) ? ' ' : c);
  }
  write_comment_line(writer, line);
}

static char *integer_literal(CbValue value) {
  static const char *const suffixes[] = {"", "u", "l", "ul", "ll", "ull"};
  const CbType *type = cb_type_promote(value.type);
  const char *suffix = suffixes[type->kind - CB_TYPE_INT];
  if (cb_type_is_unsigned(type))
    return g_strdup_printf("%" G_GUINT64_FORMAT "%s", (guint64)value.integer, suffix);
  /* The lowest number has no literal: its magnitude is of the next type up. */
  if (value.integer == (type->size == 4 ? G_MININT32 : G_MININT64))
    return g_strdup_printf("(%" G_GINT64_FORMAT "%s - 1)", value.integer + 1, suffix);
  return g_strdup_printf("%" G_GINT64_FORMAT "%s", value.integer, suffix);
}

static char *floating_literal(CbValue value) {
  gboolean is_float = value.type->kind == CB_TYPE_FLOAT;
  const char *suffix = is_float ? "f" : "";
  if (!isfinite(value.real))
    return g_strdup_printf("(%d.0%s / 0)", (value.real > 0) - (value.real < 0), suffix);
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  for (int precision = 6; precision <= DBL_DECIMAL_DIG; precision++) {
    char format[8];
    g_snprintf(format, sizeof format, "%%.%dg", precision);
    double read = g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, format, value.real), NULL);
    if ((is_float ? (float)read : read) == value.real)
      break;
  }
  return g_strconcat(digits, strpbrk(digits, ".e") == NULL ? ".0" : "", suffix, NULL);
}

char *cb_value_to_literal(CbValue value) {
  return cb_type_is_floating(value.type) ? floating_literal(value) : integer_literal(value);
}
