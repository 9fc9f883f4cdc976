/* bench-import FILE...: the median wall time of opening each file, the importer's start included.
 */
#include <stdlib.h>

#include "blocks/import/cb-open.h"

#define ROUNDS 15

static int compare_times(const void *a, const void *b) {
  return (int)(*(const gint64 *)a - *(const gint64 *)b);
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    gint64 times[ROUNDS];
    for (guint round = 0; round < ROUNDS; round++) {
      gint64 start = g_get_monotonic_time();
      g_autoptr(CbOpened) opened = cb_open(argv[i], CB_OPEN_PLAIN, NULL, NULL);
      times[round] = g_get_monotonic_time() - start;
      if (opened == NULL || opened->program == NULL) {
        g_printerr("%s does not import\n", argv[i]);
        return 1;
      }
    }
    qsort(times, ROUNDS, sizeof times[0], compare_times);
    gint64 median = times[ROUNDS / 2];
    g_print("%8.1f ms  %s\n", (double)median / 1000, argv[i]);
  }
  return 0;
}
