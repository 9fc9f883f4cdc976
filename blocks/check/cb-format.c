#include "blocks/check/cb-format.h"

#include <string.h>

static const char *skip_count(const char *at, CbConversion *conversion) {
  if (*at != '*')
    return at + strspn(at, G_CSET_DIGITS);
  conversion->stars++;
  return at + 1;
}

static const CbType *argument_type(const char *length, gsize size, char letter) {
  gboolean is_long_long = size == 2 && strncmp(length, "ll", 2) == 0;
  gboolean is_long = size == 1 && *length != 'h';
  if (letter == '\0' || (size > 1 && !is_long_long && strncmp(length, "hh", size) != 0))
    return NULL;
  if (strchr("diuoxX", letter) != NULL) {
    CbTypeKind kind = is_long_long ? CB_TYPE_LLONG : is_long ? CB_TYPE_LONG : CB_TYPE_INT;
    return cb_type_basic(letter == 'd' || letter == 'i' ? kind : kind + 1);
  }
  if (strchr("fFeEgGaA", letter) != NULL)
    return size == 0 || (size == 1 && *length == 'l') ? cb_type_basic(CB_TYPE_DOUBLE) : NULL;
  if (size > 0 || strchr("csp", letter) == NULL)
    return NULL;
  return cb_type_parse(letter == 'c'   ? "int"
                       : letter == 's' ? "const char *"
                                       : "const void *",
                       NULL);
}

gboolean cb_format_next(const char *format, CbConversion *conversion) {
  const char *at = strchr(format, '%');
  while (at != NULL && at[1] == '%')
    at = strchr(at + 2, '%');
  if (at == NULL)
    return FALSE;
  *conversion = (CbConversion){.start = at++};
  at = skip_count(at + strspn(at, "-+ #0"), conversion);
  if (*at == '.')
    at = skip_count(at + 1, conversion);
  gsize size = strspn(at, "hlzjt");
  conversion->letter = at[size];
  conversion->end = at + size + (at[size] != '\0');
  conversion->type = argument_type(at, size, conversion->letter);
  return TRUE;
}
