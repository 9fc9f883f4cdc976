/* Starting and ending, random numbers and clocks. The numbers are glibc's, as in a native run. */
#include <glib/gi18n.h>

#include "blocks/formula/cb-formula.h"
#include "runtime/sim/library/cb-call.h"
#include "runtime/sim/machine/cb-fault.h"

#define RANDOM_LAG 3
#define RANDOM48_BITS ((G_GUINT64_CONSTANT(1) << 48) - 1)
#define NANOSECONDS 1000000000
/* Every run starts at the same time, so that it can be repeated. */
#define FIRST_SECOND 1700000000

void cb_libc_pass_arguments(CbMachine *machine, CbRegister first) {
  const char *const *arguments = machine->setup.options->arguments;
  gsize count = 1 + (arguments != NULL ? g_strv_length((GStrv)arguments) : 0);
  g_autofree CbAddress *pointers = g_new0(CbAddress, count + 1);
  for (gsize i = 0; i < count; i++)
    pointers[i] = cb_machine_add_text(machine, i == 0 ? "program" : arguments[i - 1]);
  CbAddress list = cb_machine_allocate(machine, CB_SPACE_STATIC, (count + 1) * sizeof *pointers);
  if (list == 0)
    return;
  cb_machine_write(machine, list, pointers, (count + 1) * sizeof *pointers);
  machine->registers[first].bits = count;
  machine->registers[first + 1].bits = list;
}

static gint64 call_exit(const CbCall *call) {
  cb_machine_exit(call->machine, (int)cb_call_integer(call, 0));
  return 0;
}

static gint64 call_abort(const CbCall *call) {
  cb_fault_describe(cb_fault_stop(call->machine, CB_DIAGNOSTIC_CRASH), NULL,
                    _("the program called abort"));
  return 0;
}

static gint64 call_assert(const CbCall *call) {
  CbMachine *machine = call->machine;
  if (cb_call_integer(call, 0) != 0)
    return 0;
  CbDiagnostic *fault = cb_fault_count(machine, CB_DIAGNOSTIC_ASSERTION, CB_SEVERITY_ERROR,
                                       cb_machine_pc(machine), NULL);
  if (fault == NULL)
    return 0;
  g_autofree char *who = cb_fault_who(machine);
  g_autofree char *condition = cb_formula_write(cb_call_argument(call, 0));
  cb_fault_describe(fault, NULL, _("%s finds that the assertion %s does not hold"), who, condition);
  return 0;
}

/* An additive generator with lags 3 and 31. */
static gint32 next_random(CbLibraryState *state) {
  guint behind = state->random_at;
  guint ahead =
      behind + RANDOM_LAG - (behind + RANDOM_LAG >= CB_RANDOM_DEGREE ? CB_RANDOM_DEGREE : 0);
  state->random_at = behind + 1 < CB_RANDOM_DEGREE ? behind + 1 : 0;
  return (gint32)((state->random[ahead] += state->random[behind]) >> 1);
}

void cb_libc_seed(CbLibraryState *state, guint32 seed) {
  gint64 value = (gint32)(seed == 0 ? 1 : seed);
  state->random[0] = (guint32)value;
  for (guint i = 1; i < CB_RANDOM_DEGREE; i++) {
    value = value * 16807 % G_MAXINT32;
    value += value < 0 ? G_MAXINT32 : 0;
    state->random[i] = (guint32)value;
  }
  state->random_at = 0;
  for (guint i = 0; i < 10 * CB_RANDOM_DEGREE; i++)
    next_random(state);
}

static gint64 call_rand(const CbCall *call) { return next_random(&call->machine->library); }

static gint64 call_srand(const CbCall *call) {
  cb_libc_seed(&call->machine->library, (guint32)cb_call_integer(call, 0));
  call->machine->steps += 10 * CB_RANDOM_DEGREE;
  return 0;
}

static gint64 call_drand48(const CbCall *call) {
  guint64 *state = &call->machine->library.random48;
  *state = (*state * 0x5deece66d + 0xb) & RANDOM48_BITS;
  return cb_real((double)*state * 0x1p-48);
}

static gint64 call_srand48(const CbCall *call) {
  call->machine->library.random48 = (guint64)(guint32)cb_call_integer(call, 0) << 16 | 0x330e;
  return 0;
}

/* The device counts cycles, and the host microseconds. */
static gint64 call_clock(const CbCall *call) {
  return (gint64)cb_machine_read_clock(call->machine) / (call->machine->on_device ? 1 : 1000);
}

static gint64 call_time(const CbCall *call) {
  gint64 now = FIRST_SECOND + (gint64)cb_machine_read_clock(call->machine) / NANOSECONDS;
  if (cb_call_address(call, 0) != 0)
    cb_call_give(call, 0, CB_SCALAR_I64, (CbWord){.integer = now});
  return now;
}

static gint64 give_time(const CbCall *call, guint index, gint64 unit) {
  gint64 now = (gint64)cb_machine_read_clock(call->machine);
  gint64 time[] = {FIRST_SECOND + now / NANOSECONDS, now % NANOSECONDS / unit};
  cb_machine_write(call->machine, cb_call_address(call, index), time, sizeof time);
  return 0;
}

static gint64 call_gettimeofday(const CbCall *call) { return give_time(call, 0, 1000); }

static gint64 call_clock_gettime(const CbCall *call) { return give_time(call, 1, 1); }

CbBuiltinTable cb_libc_functions = {
    [CB_BUILTIN_EXIT] = call_exit,
    [CB_BUILTIN_ABORT] = call_abort,
    [CB_BUILTIN_ASSERT] = call_assert,
    [CB_BUILTIN_RAND] = call_rand,
    [CB_BUILTIN_SRAND] = call_srand,
    [CB_BUILTIN_DRAND48] = call_drand48,
    [CB_BUILTIN_SRAND48] = call_srand48,
    [CB_BUILTIN_CLOCK] = call_clock,
    [CB_BUILTIN_CLOCK64] = call_clock,
    [CB_BUILTIN_TIME] = call_time,
    [CB_BUILTIN_GETTIMEOFDAY] = call_gettimeofday,
    [CB_BUILTIN_CLOCK_GETTIME] = call_clock_gettime,
};
