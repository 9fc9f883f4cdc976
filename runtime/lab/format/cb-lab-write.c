/* Writes a lab: the words first, for whoever edits it, and the program last. */
#include "blocks/file/cb-file.h"
#include "blocks/file/cb-program-file.h"
#include "runtime/lab/format/cb-lab-file.h"

#define VALUES_A_LINE 16

static void write_text(GString *xml, const char *text) {
  for (const char *at = text; *at != '\0'; at++) {
    if (*at == '&' || *at == '<' || *at == '>')
      g_string_append(xml, *at == '&' ? "&amp;" : *at == '<' ? "&lt;" : "&gt;");
    else if ((guchar)*at >= ' ' || *at == '\n' || *at == '\t') /* XML cannot hold the others */
      g_string_append_c(xml, *at);
  }
}

static void write_attribute(GString *xml, const char *name, const char *value) {
  g_autoptr(GString) escaped = g_string_new(NULL);
  write_text(escaped, value);
  g_string_replace(escaped, "\"", "&quot;", 0);
  g_string_append_printf(xml, " %s=\"%s\"", name, escaped->str);
}

/* As briefly as reads back the same. */
static const char *format_number(char text[G_ASCII_DTOSTR_BUF_SIZE], double number) {
  g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, "%.15g", number);
  return g_ascii_strtod(text, NULL) == number
             ? text
             : g_ascii_dtostr(text, G_ASCII_DTOSTR_BUF_SIZE, number);
}

static void write_number(GString *xml, const char *name, double number, double usual) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (number != usual)
    write_attribute(xml, name, format_number(text, number));
}

static void write_flag(GString *xml, const char *name, gboolean flag, gboolean usual) {
  if (!flag != !usual)
    write_attribute(xml, name, flag ? "yes" : "no");
}

static void write_element(GString *xml, const char *indent, const char *name, const char *text) {
  if (*text == '\0')
    return;
  const char *margin = strchr(text, '\n') != NULL ? "\n" : "";
  g_string_append_printf(xml, "%s<%s>%s", indent, name, margin);
  write_text(xml, text);
  g_string_append_printf(xml, "%s</%s>\n", margin, name);
}

static void write_values(GString *xml, const GArray *values) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (guint i = 0; i < values->len; i++) {
    g_string_append(xml, i % VALUES_A_LINE == 0 ? "\n      " : " ");
    g_string_append(xml, format_number(text, g_array_index(values, double, i)));
  }
}

static void write_arrays(GString *xml, const char *element, const GArray *arrays) {
  for (guint i = 0; i < arrays->len; i++) {
    const CbLabArray *array = &g_array_index(arrays, CbLabArray, i);
    g_string_append_printf(xml, "    <%s", element);
    write_attribute(xml, "name", array->name);
    write_flag(xml, "whole", array->whole, FALSE);
    write_number(xml, "absolute", array->absolute, 0);
    write_number(xml, "relative", array->relative, 0);
    if (array->values != NULL) {
      write_values(g_string_append_c(xml, '>'), array->values);
      g_string_append_printf(xml, "\n    </%s>\n", element);
      continue;
    }
    write_number(xml, "count", (double)array->count, 0);
    write_number(xml, "from", array->from, 0);
    write_number(xml, "to", array->to, 0);
    g_string_append(xml, "/>\n");
  }
}

static void write_setting(GString *xml, const char *setting) {
  g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
  write_attribute(g_string_append(xml, "    <set"), "name", parts[0]);
  write_attribute(xml, "value", parts[1]);
  g_string_append(xml, "/>\n");
}

static void write_budget(GString *xml, const CbBudget *budget) {
  write_attribute(g_string_append(xml, "    <budget"), "of", budget->gauge->name);
  write_number(xml, "least", budget->least, 0);
  write_number(xml, "most", budget->most, INFINITY);
  g_string_append(xml, "/>\n");
}

static void write_test(GString *xml, const CbLabTest *test) {
  write_attribute(g_string_append(xml, "  <test"), "name", test->name);
  write_number(xml, "weight", test->weight, 1);
  write_flag(xml, "hidden", test->hidden, FALSE);
  write_number(xml, "seed", test->seed, g_str_hash(test->name));
  write_number(xml, "steps", (double)test->steps, 0);
  g_string_append(xml, ">\n");
  for (guint i = 0; i < test->settings->len; i++)
    write_setting(xml, test->settings->pdata[i]);
  for (guint i = 0; i < test->budgets->len; i++)
    write_budget(xml, &g_array_index(test->budgets, CbBudget, i));
  write_element(xml, "    ", "advice", test->advice);
  write_arrays(xml, "input", test->inputs);
  write_arrays(xml, "result", test->results);
  g_string_append(xml, "  </test>\n");
}

static void write_mark(GString *xml, const CbMark *mark) {
  g_string_append_printf(xml, "  <%s", cb_mark_names[mark->kind]);
  write_attribute(xml, "tag", mark->tag);
  write_text(g_string_append_c(xml, '>'), mark->formula);
  g_string_append_printf(xml, "</%s>\n", cb_mark_names[mark->kind]);
}

static void write_heading(GString *xml, const CbLab *lab) {
  g_string_append_printf(xml, "<lab version=\"%d\"", CB_LAB_VERSION);
  write_attribute(xml, "id", lab->id);
  write_attribute(xml, "title", lab->title);
  write_flag(xml, "cu-files", lab->takes_sources, TRUE);
  write_flag(xml, "host-work", lab->host_may_work, FALSE);
  write_number(xml, "withheld", lab->n_withheld, 0);
  g_string_append(xml, ">\n");
  write_element(xml, "  ", "summary", lab->summary);
  write_element(xml, "  ", "text", lab->text);
  for (guint i = 0; i < lab->hints->len; i++)
    write_element(xml, "  ", "hint", lab->hints->pdata[i]);
  g_autofree char *palette = g_strjoinv(" ", (char **)lab->palette->pdata);
  write_element(xml, "  ", "palette", palette);
}

GBytes *cb_lab_write(const CbLab *lab) {
  GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  write_heading(xml, lab);
  for (guint i = 0; i < lab->tests->len; i++)
    write_test(xml, lab->tests->pdata[i]);
  for (guint i = 0; i < lab->marks->len; i++)
    write_mark(xml, &g_array_index(lab->marks, CbMark, i));
  const char *role = lab->solution != NULL ? "solution" : "starter";
  g_string_append_printf(xml, "  <%s>\n", role);
  cb_program_append_xml(xml, lab->solution != NULL ? lab->solution : lab->starter, CB_WRITE_PLAIN);
  g_string_append_printf(xml, "  </%s>\n</lab>\n", role);
  return g_string_free_to_bytes(xml);
}

gboolean cb_lab_equal(const CbLab *a, const CbLab *b) {
  g_autoptr(GBytes) first = cb_lab_write(a), second = cb_lab_write(b);
  return g_bytes_equal(first, second);
}

gboolean cb_lab_save(const CbLab *lab, const char *path, GError **error) {
  g_autoptr(GBytes) bytes = cb_lab_write(lab);
  return cb_file_write(path, bytes, error);
}
