/* Data files, in each format that we parse. */
#include "runtime/data/cb-content.h"
#include "tests/fuzz/cb-fuzz.h"

static void load(const char *name, GBytes *bytes) {
  g_autoptr(CbContent) content = cb_content_parse(name, bytes, NULL);
  if (content == NULL)
    return;
  CbArray array = cb_content_as_array(content);
  array.type = cb_type_basic(CB_TYPE_SHORT);
  array.elements = g_malloc0(cb_array_size(&array));
  if (cb_content_fill(content, name, &array, NULL))
    g_bytes_unref(cb_array_encode(&array, name, NULL));
  g_free(array.elements);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
  load("input.csv", bytes);
  load("input.raw", bytes);
  load("input.ppm", bytes);
  return 0;
}
