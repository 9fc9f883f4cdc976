/* Moving through a run, and what can be seen on the way. */
#include "blocks/tree/cb-walk.h"
#include "runtime/sim/cb-debugger.h"
#include "tests/runtime/sim/cb-simulate.h"

static const char reverse[] =
    /*  1 */
    "kernel reverse(int *a, int n) { shared int tile[2][32];\n"
    /*  2 */ "  int t = threadIdx.x; int unset;\n"
    /*  3 */ "  if (t >= n) { return; }\n"
    /*  4 */ "  if (t < 8) { float half = t / 2.0f;\n"
    /*  5 */ "    unset = half; }\n"
    /*  6 */ "  tile[t / 32][t % 32] = a[blockIdx.x * n + t];\n"
    /*  7 */ "  BARRIER\n"
    /*  8 */ "  a[blockIdx.x * n + t] = tile[(n - 1 - t) / 32][(n - 1 - t) % 32]; }\n"
    /*  9 */
    "main { host int a[120]; device int d[120]; @fill-sequence(a, 0, 1); float2 pair; pair.x = 2;\n"
    /* 10 */ "  @copy(to_device, d, a); @print(\"before\");\n"
    /* 11 */ "  reverse<<<3, 48>>>(d, 40);\n"
    /* 12 */ "  @copy(to_host, a, d); @print(a[0]); }\n";

static CbDebugger *debug(const char *formula, const char *barrier, guint breakpoint_line) {
  g_autoptr(GString) text = g_string_new(formula);
  g_string_replace(text, "BARRIER", barrier, 0);
  g_autoptr(CbCompilation) compilation = cb_test_compile(text->str);
  CbDebugger *debugger = cb_debugger_new(compilation, &(CbRunOptions){0});
  CB_WALK (walk, compilation->core)
    if (breakpoint_line > 0 && walk.depth > 1 && walk.block->line == breakpoint_line) {
      cb_debugger_set_breakpoints(debugger, &walk.block->id, 1);
      cb_debugger_move(debugger, CB_MOVE_CONTINUE, NULL);
      break;
    }
  return debugger;
}

static guint move(CbDebugger *debugger, CbMove how) {
  cb_debugger_move(debugger, how, NULL);
  return cb_debugger_position(debugger)->line;
}

static void assert_value(const CbDebugger *debugger, const char *name, guint thread,
                         const char *expected) {
  g_autoptr(GArray) variables = cb_debugger_variables(debugger);
  for (guint i = 0; i < variables->len; i++) {
    const CbDebugVariable *variable = &g_array_index(variables, CbDebugVariable, i);
    if (!g_str_equal(variable->name, name))
      continue;
    g_autofree char *value = cb_debugger_format(debugger, variable, thread);
    ck_assert_pstr_eq(value, expected);
    return;
  }
  ck_abort_msg("%s is not in scope", name);
}

static CbDebugArray find_array(const CbDebugger *debugger, const char *name) {
  g_autoptr(GArray) arrays = cb_debugger_arrays(debugger, 0);
  for (guint i = 0; i < arrays->len; i++)
    if (g_str_equal(g_array_index(arrays, CbDebugArray, i).name, name))
      return g_array_index(arrays, CbDebugArray, i);
  ck_abort_msg("%s is not in scope", name);
}

CB_TEST(a_breakpoint_shows_each_threads_state_and_values) {
  g_autoptr(CbDebugger) debugger = debug(reverse, "__syncthreads();", 5);
  const CbDebugPosition *position = cb_debugger_position(debugger);
  ck_assert(position->stop == CB_STOP_BREAKPOINT && position->n_threads == 48);
  ck_assert_str_eq(position->kernel, "reverse");
  ck_assert_int_eq(cb_debugger_thread_state(debugger, 7), CB_THREAD_ACTIVE);
  ck_assert_int_eq(cb_debugger_thread_state(debugger, 8), CB_THREAD_MASKED);
  ck_assert_int_eq(cb_debugger_thread_state(debugger, 40), CB_THREAD_FINISHED);
  assert_value(debugger, "half", 3, "1.5");
  assert_value(debugger, "half", 8, NULL);
  assert_value(debugger, "unset", 3, NULL);
  assert_value(debugger, "t", 45, "45");
  assert_value(debugger, "n", 33, "40");
  assert_value(debugger, "a", 33, "&d[0]");
  ck_assert_uint_eq(move(debugger, CB_MOVE_STEP), 6);
  assert_value(debugger, "unset", 3, "1");
  ck_assert_uint_eq(move(debugger, CB_MOVE_STEP_BACK), 5);
  assert_value(debugger, "unset", 3, NULL);
}

CB_TEST(stepping_back_retraces_every_step) {
  g_autoptr(CbDebugger) debugger = debug(reverse, "__syncthreads();", 0);
  const CbDebugPosition *position = cb_debugger_position(debugger);
  g_autoptr(GArray) moments = g_array_new(FALSE, FALSE, sizeof(guint64));
  cb_debugger_choose_block(debugger, (guint[]){1, 0, 0}, NULL);
  for (; position->stop != CB_STOP_END; move(debugger, CB_MOVE_STEP)) {
    g_array_append_val(moments, position->moment);
    ck_assert(position->kernel == NULL || position->block_index[0] == 1);
  }
  g_autoptr(GString) all = cb_debugger_output(debugger);
  ck_assert_str_eq(all->str, "before\n39\n");
  for (guint i = moments->len; i-- > 0;) {
    move(debugger, CB_MOVE_STEP_BACK);
    ck_assert_uint_eq(position->moment, g_array_index(moments, guint64, i));
  }
  g_autoptr(GString) none = cb_debugger_output(debugger);
  ck_assert_str_eq(none->str, "");
}

CB_TEST(moves_go_to_kernels_barriers_blocks_and_back) {
  g_autoptr(CbDebugger) debugger = debug(reverse, "__syncthreads();", 11);
  assert_value(debugger, "pair", 0, "{x: 2, y: ?}");
  ck_assert_uint_eq(move(debugger, CB_MOVE_TO_KERNEL), 2);
  for (guint block = 3; block-- > 0;) {
    cb_debugger_choose_block(debugger, (guint[]){block, 0, 0}, NULL);
    ck_assert_uint_eq(move(debugger, CB_MOVE_TO_BARRIER), 7);
    CbDebugArray tile = find_array(debugger, "tile");
    ck_assert(tile.length == 64 && tile.columns == 32 && tile.written[39 * 4] &&
              !tile.written[40 * 4]);
    ck_assert_int_eq(((const int *)tile.elements)[1], 40 * block + 1);
  }
  ck_assert_uint_eq(move(debugger, CB_MOVE_TO_BARRIER), 12);
  ck_assert_uint_eq(move(debugger, CB_MOVE_CONTINUE_BACK), 11);
  ck_assert_uint_eq(move(debugger, CB_MOVE_TO_START), 9);
}

CB_TEST(cells_know_who_touches_them) {
  g_autoptr(CbDebugger) debugger = debug(reverse, "__syncthreads();", 8);
  CbDebugArray tile = find_array(debugger, "tile"), a = find_array(debugger, "a");
  g_autoptr(GArray) accesses = cb_debugger_accesses(debugger);
  const CbDebugAccess *read = &g_array_index(accesses, CbDebugAccess, 1);
  CbDebugWriter writer;
  ck_assert_uint_eq(accesses->len, 80);
  ck_assert(read->allocation == tile.allocation && read->thread == 1 && read->offset == 38 * 4 &&
            !read->writes);
  ck_assert(!cb_debugger_find_writer(debugger, tile.allocation, 40 * 4, 0, &writer, NULL));
  ck_assert(cb_debugger_find_writer(debugger, a.allocation, 0, 0, &writer, NULL));
  g_autofree char *host = writer.who;
  ck_assert_str_eq(host, "the host");
  ck_assert(writer.line == 10 && writer.kernel == NULL);
  ck_assert(cb_debugger_find_writer(debugger, tile.allocation, 38 * 4, 0, &writer, NULL));
  g_autofree char *thread = writer.who;
  ck_assert_str_eq(thread, "thread 38 of block 0");
  cb_debugger_go_to(debugger, writer.moment, NULL);
  ck_assert_uint_eq(cb_debugger_position(debugger)->line, 6);
}

CB_TEST(a_fault_stops_at_its_statement_and_thread) {
  g_autoptr(CbDebugger) debugger = debug(reverse, "if (blockIdx.x != 2) { __syncthreads(); }", 0);
  const CbDebugPosition *position = cb_debugger_position(debugger);
  ck_assert_uint_eq(move(debugger, CB_MOVE_TO_FAULT), 8);
  ck_assert(position->stop == CB_STOP_FAULT && position->block_index[0] == 2 &&
            position->fault_thread == 0);
  ck_assert(position->fault->kind == CB_DIAGNOSTIC_RACE && position->fault->other_line == 6);
  ck_assert_uint_eq(move(debugger, CB_MOVE_CONTINUE), 8);
  ck_assert_uint_eq(move(debugger, CB_MOVE_STEP_BACK), 7);
  ck_assert_ptr_null(position->fault);
  ck_assert_uint_eq(move(debugger, CB_MOVE_STEP), 8);
  ck_assert_int_eq(position->stop, CB_STOP_FAULT);
}

CB_TEST(threads_at_a_barrier_are_waiting) {
  g_autoptr(CbDebugger) debugger = debug(
      "kernel k() { if (threadIdx.x < 2) { __syncthreads(); } else {\nint x = 1; __syncthreads(); } } main { k<<<1, 4>>>(); }",
      "", 2);
  ck_assert_int_eq(cb_debugger_thread_state(debugger, 1), CB_THREAD_WAITING);
  ck_assert_int_eq(cb_debugger_thread_state(debugger, 2), CB_THREAD_ACTIVE);
}

CB_TEST(a_long_run_is_replayed_from_its_snapshots) {
  g_autoptr(CbDebugger) debugger = debug(
      "main { int a[2] = {0};\na[1] = rand(); unsigned int sum = 0; for (int i = 0; i < 1000000; i++) { sum += rand(); }\n@print(sum, a[1]); }",
      "", 3);
  g_autoptr(GArray) variables = cb_debugger_variables(debugger);
  CbValue before, after;
  CbDebugWriter writer;
  ck_assert(
      cb_debugger_number(debugger, &g_array_index(variables, CbDebugVariable, 1), 0, &before));
  move(debugger, CB_MOVE_STEP_BACK);
  assert_value(debugger, "i", 0, "999999");
  move(debugger, CB_MOVE_STEP);
  ck_assert(cb_debugger_number(debugger, &g_array_index(variables, CbDebugVariable, 1), 0, &after));
  ck_assert_int_eq(before.integer, after.integer);
  ck_assert(
      cb_debugger_find_writer(debugger, find_array(debugger, "a").allocation, 4, 0, &writer, NULL));
  g_free(writer.who);
  ck_assert_uint_eq(writer.line, 2);
}
