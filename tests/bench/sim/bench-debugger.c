/* The slowest step, forwards and back, with its accesses, in each example: bench-debugger
 *
 * It steps through the first statements of the program, of its first launch, and after that launch,
 * and back from the end. */
#include <stdio.h>
#include <time.h>

#include "blocks/import/cb-open.h"
#include "runtime/engine/cb-examples.h"
#include "runtime/sim/cb-debugger.h"

#define STEPS 12

static double cpu_ms(void) { return (double)clock() * 1e3 / CLOCKS_PER_SEC; }

static double slowest(CbDebugger *debugger, CbMove move, double so_far) {
  for (guint i = 0; i < STEPS; i++) {
    double start = cpu_ms();
    cb_debugger_move(debugger, move, NULL);
    g_array_unref(cb_debugger_accesses(debugger));
    so_far = fmax(so_far, cpu_ms() - start);
  }
  return so_far;
}

static void measure(const CbExample *example) {
  static const CbMove jumps[] = {CB_MOVE_TO_START, CB_MOVE_TO_KERNEL, CB_MOVE_TO_HOST,
                                 CB_MOVE_TO_FAULT};
  g_autoptr(CbOpened) opened = cb_open(example->path, CB_OPEN_PLAIN, NULL, NULL);
  g_autoptr(CbCompilation) compilation = cb_compile(opened->program, NULL, NULL);
  g_autofree char *folder = g_path_get_dirname(example->path);
  g_autoptr(CbDebugger) debugger = cb_debugger_new(compilation, &(CbRunOptions){.folder = folder});
  double forwards = 0, back = 0;
  for (guint i = 0; i < G_N_ELEMENTS(jumps); i++) {
    cb_debugger_move(debugger, jumps[i], NULL);
    forwards = slowest(debugger, CB_MOVE_STEP, forwards);
    back = slowest(debugger, CB_MOVE_STEP_BACK, slowest(debugger, CB_MOVE_STEP_BACK, back));
  }
  printf("%-28s %8.1f %8.1f\n", example->name, forwards, back);
}

int main(void) {
  printf("%-28s %8s %8s\n", "ms of CPU", "forwards", "back");
  for (guint i = 0; i < cb_examples()->len; i++)
    measure(cb_examples()->pdata[i]);
  return 0;
}
