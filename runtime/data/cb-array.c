#include "runtime/data/cb-helpers.h"

gboolean cb_array_describe(CbArray *array, gint64 type, gsize rows, gsize columns, gsize channels) {
  if (type < cb_type_bool || type > cb_type_double || (columns == 0 && channels > 0))
    return FALSE;
  *array =
      (CbArray){NULL, cb_type_basic((CbTypeKind)(CB_TYPE_BOOL + type)), rows, columns, channels};
  return (double)rows * (double)MAX(columns, 1) * (double)MAX(channels, 1) < 0x1p48 &&
         MAX(columns, channels) < G_MAXINT;
}

gsize cb_array_count(const CbArray *array) { return cb_array_length(cb_array_for_helpers(array)); }

gsize cb_array_size(const CbArray *array) { return cb_array_bytes(cb_array_for_helpers(array)); }

double cb_array_value(const CbArray *array, gsize index) {
  return (double)cb_array_get(cb_array_for_helpers(array), index);
}

char *cb_array_format(const CbArray *array, gsize index) {
  if (cb_type_is_integer(array->type))
    return g_strdup_printf("%.0Lf", cb_array_get(cb_array_for_helpers(array), index));
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  const char *format = array->type->kind == CB_TYPE_FLOAT ? "%.9g" : "%.17g";
  return g_strdup(g_ascii_formatd(text, sizeof text, format, cb_array_value(array, index)));
}

char *cb_array_describe_shape(const CbArray *array) {
  if (array->columns == 0)
    return g_strdup_printf("[%zu]", array->rows);
  return array->channels == 0
             ? g_strdup_printf("[%zu][%zu]", array->rows, array->columns)
             : g_strdup_printf("[%zu][%zu][%zu]", array->rows, array->columns, array->channels);
}

void cb_shown_free(CbShown *shown) {
  g_free(shown->title);
  g_free(shown->actual.elements);
  g_free(shown->expected.elements);
  g_free(shown);
}

gboolean cb_shown_differs(const CbShown *shown, gsize index) {
  if (shown->expected.elements == NULL)
    return FALSE;
  long double actual = cb_array_get(cb_array_for_helpers(&shown->actual), index);
  long double expected = cb_array_get(cb_array_for_helpers(&shown->expected), index);
  long double difference = fabsl(actual - expected);
  return actual != expected && !(isfinite(difference) &&
                                 difference <= shown->absolute + shown->relative * fabsl(expected));
}
