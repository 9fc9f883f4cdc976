/* Dialects' names for CUDA's things, and the embedded files. */
#include "codegen/print/cb-dialect.h"

#include "blocks/language/cb-builtin.h"
#include "codegen/print/cb-print-resources.h"

const char *cb_dialect_name(CbDialect dialect, const char *name) {
  if (dialect != CB_DIALECT_OPENCL_HOST || !g_str_has_prefix(name, "cuda"))
    return name;
  g_autoptr(GString) words = g_string_new("gpu");
  for (const char *c = name + strlen("cuda"); *c != '\0'; c++) {
    if (g_ascii_isupper(*c))
      g_string_append_c(words, '_');
    g_string_append_c(words, g_ascii_tolower(*c));
  }
  if (cb_constant_find(name) != NULL)
    g_string_ascii_up(words);
  return g_intern_string(words->str);
}

const char *cb_dialect_resource(const char *path) {
  g_autofree char *full_path = g_strconcat("/cublocks/print/", path, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(cb_print_get_resource(), full_path, 0, NULL);
  return g_bytes_get_data(bytes, NULL); /* it is not compressed, so it lies in the program */
}
