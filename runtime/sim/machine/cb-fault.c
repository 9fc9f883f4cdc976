/* Keeps the list of faults, and words those of arithmetic. */
#include "runtime/sim/machine/cb-fault.h"

#include <glib/gi18n.h>

#include "blocks/formula/cb-formula.h"

#define MAX_FAULTS 32
#define STEPS_A_FAULT 50

static CbFault *fault_at(const CbMachine *machine, guint index) {
  return &g_array_index(machine->faults, CbFault, index);
}

static CbDiagnostic *add(CbMachine *machine, CbDiagnosticKind kind, guint64 cause,
                         const CbSpan *span) {
  CbFault fault = {kind, cause, cb_thread_access(machine)};
  if (span != NULL) {
    fault.access.allocation = span->number;
    fault.access.offset = span->at;
  }
  g_array_append_val(machine->faults, fault);
  CbDiagnostic *diagnostic =
      cb_diagnostics_add(machine->diagnostics, kind, fault.access.block, NULL, "%s", "");
  diagnostic->count = 1;
  return diagnostic;
}

static CbDiagnostic *find(const CbMachine *machine, CbDiagnosticKind kind, guint64 cause) {
  for (guint i = 0; i < machine->faults->len; i++)
    if (fault_at(machine, i)->kind == kind && fault_at(machine, i)->cause == cause)
      return machine->diagnostics->pdata[i];
  return NULL;
}

/* FALSE for what follows from the thread's own earlier error. An unwritten read does not hide the
 * race that may explain it. */
static gboolean note_error(CbMachine *machine, CbDiagnosticKind kind) {
  gboolean is_first = machine->failed_at == 0;
  if (is_first)
    machine->failed_at = MAX(machine->steps, 1);
  if (!machine->on_device) {
    machine->state = CB_MACHINE_ENDED;
    return is_first;
  }
  CbDiagnosticKind *earlier = &machine->grid->errors[machine->lane];
  if (*earlier != CB_NO_ERROR &&
      !(*earlier == CB_DIAGNOSTIC_UNINITIALIZED && kind == CB_DIAGNOSTIC_RACE))
    return FALSE;
  *earlier = kind;
  return TRUE;
}

CbDiagnostic *cb_fault_count(CbMachine *machine, CbDiagnosticKind kind, CbSeverity severity,
                             guint64 cause, const CbSpan *span) {
  gboolean is_error = severity == CB_SEVERITY_ERROR;
  gboolean is_first_error = is_error && machine->failed_at == 0;
  machine->steps += STEPS_A_FAULT;
  if (is_error ? !note_error(machine, kind) : machine->failed_at > 0)
    return NULL;
  CbDiagnostic *known = find(machine, kind, cause);
  if (known != NULL && known->severity == severity) {
    known->count++;
    return NULL;
  }
  if (machine->faults->len >= MAX_FAULTS && !is_first_error)
    return NULL;
  CbDiagnostic *added = add(machine, kind, cause, span);
  added->severity = severity;
  return added;
}

CbDiagnostic *cb_fault_stop(CbMachine *machine, CbDiagnosticKind kind) {
  gboolean is_first = machine->failed_at == 0;
  machine->failed_at = MAX(machine->steps, 1);
  machine->state = CB_MACHINE_ENDED;
  return is_first ? add(machine, kind, 0, NULL) : NULL;
}

void cb_fault_describe(CbDiagnostic *fault, const char *advice, const char *format, ...) {
  if (fault == NULL)
    return;
  va_list arguments;
  va_start(arguments, format);
  g_free(fault->message);
  fault->message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fault->advice = g_strdup(advice);
}

void cb_fault_place(CbDiagnostic *fault, const CbBlock *block) {
  if (fault == NULL || block->id == 0)
    return;
  fault->block = block->id;
  fault->line = block->line;
}

void cb_fault_relate(CbDiagnostic *fault, const CbBlock *other) {
  if (fault == NULL || other == NULL)
    return;
  fault->other_block = other->id;
  fault->other_line = other->line;
}

/* A race explains an unwritten read of its array, and writes of the same value to it. */
static gboolean is_explained(const CbMachine *machine, const CbFault *fault) {
  if (fault->kind != CB_DIAGNOSTIC_UNINITIALIZED && fault->kind != CB_DIAGNOSTIC_SAME_VALUE_RACE)
    return FALSE;
  return fault->access.allocation != 0 &&
         find(machine, CB_DIAGNOSTIC_RACE, fault->access.allocation) != NULL;
}

void cb_faults_tidy(CbMachine *machine) {
  for (guint i = machine->faults->len; i-- > 0;)
    if (is_explained(machine, fault_at(machine, i))) {
      g_array_remove_index(machine->faults, i);
      g_ptr_array_remove_index(machine->diagnostics, i);
    }
}

static char *describe_index(const guint index[3], guint rank) {
  if (rank == 1)
    return g_strdup_printf("%u", index[0]);
  return rank == 2 ? g_strdup_printf("(%u, %u)", index[0], index[1])
                   : g_strdup_printf("(%u, %u, %u)", index[0], index[1], index[2]);
}

char *cb_access_describe_thread(const CbAccess *access) {
  if (access->lane == CB_HOST_LANE)
    return g_strdup(_("the host"));
  g_autofree char *thread = describe_index(access->thread_index, access->thread_rank);
  g_autofree char *block = describe_index(access->block_index, access->block_rank);
  return g_strdup_printf(_("thread %s of block %s"), thread, block);
}

char *cb_fault_who(const CbMachine *machine) {
  CbAccess access = cb_thread_access(machine);
  return cb_access_describe_thread(&access);
}

char *cb_access_describe(const CbAccess *access, const char *what) {
  g_autofree char *who = cb_access_describe_thread(access);
  return g_strdup_printf(access->kind == CB_ACCESS_WRITE    ? _("%s writes %s")
                         : access->kind == CB_ACCESS_ATOMIC ? _("%s uses an atomic on %s")
                                                            : _("%s reads %s"),
                         who, what);
}

static gboolean is_in_family(const CbInstruction *in, CbOpcode first) {
  return in->opcode >= first && in->opcode <= first + CB_SCALAR_U64;
}

static gboolean divides(const CbInstruction *in) {
  return is_in_family(in, CB_OPCODE_DIVIDE_I32) || is_in_family(in, CB_OPCODE_REMAINDER_I32);
}

gboolean cb_fault_is_due(const CbMachine *machine, const CbInstruction *in) {
  return cb_machine_checks(machine) || divides(in);
}

static CbDiagnostic *count_here(CbMachine *machine, CbDiagnosticKind kind) {
  return cb_fault_count(machine, kind, CB_SEVERITY_ERROR, cb_machine_pc(machine), NULL);
}

static void report_unset(CbMachine *machine) {
  CbDiagnostic *fault = count_here(machine, CB_DIAGNOSTIC_UNINITIALIZED);
  if (fault == NULL)
    return;
  g_autofree char *who = cb_fault_who(machine);
  g_autofree char *name = cb_formula_write(cb_machine_site(machine)->block);
  cb_fault_describe(
      fault, _("A new variable holds no value, not even zero. Give it one where it is made."),
      _("%s reads %s, which has not been given a value"), who, name);
}

static void report_index(CbMachine *machine, const CbInstruction *in) {
  const CbBlock *array = cb_block_child(cb_machine_site(machine)->block, CB_ROLE_VALUE);
  CbDiagnostic *fault = count_here(machine, CB_DIAGNOSTIC_OUT_OF_BOUNDS);
  if (fault == NULL)
    return;
  g_autofree char *who = cb_fault_who(machine);
  g_autofree char *name = cb_formula_write(array);
  gint64 index = cb_thread_get(machine, in->a, in->opcode - CB_OPCODE_WITHIN_I32).integer;
  cb_fault_describe(
      fault,
      _("Each index must stay within its own dimension. Check the order of the indices, and the array's sizes."),
      _("%s uses index %ld in %s, whose indices go from 0 to %d"), who, index, name, in->x - 1);
}

static CbScalar scalar_of(const CbInstruction *in) {
  static const CbOpcode families[] = {CB_OPCODE_ADD_I32,       CB_OPCODE_SUBTRACT_I32,
                                      CB_OPCODE_MULTIPLY_I32,  CB_OPCODE_DIVIDE_I32,
                                      CB_OPCODE_REMAINDER_I32, CB_OPCODE_NEGATE_I32};
  for (guint i = 0; i < G_N_ELEMENTS(families); i++)
    if (is_in_family(in, families[i]))
      return in->opcode - families[i];
  return in->opcode - CB_OPCODE_ABS_I32;
}

static char *describe_sum(const CbMachine *machine, const CbInstruction *in) {
  gint64 a = cb_thread_get(machine, in->a, scalar_of(in)).integer;
  gint64 b = cb_thread_get(machine, in->b, scalar_of(in)).integer;
  if (is_in_family(in, CB_OPCODE_NEGATE_I32) || is_in_family(in, CB_OPCODE_ABS_I32))
    return g_strdup_printf("-(%ld)", a);
  CbOperator op = cb_block_operator(cb_machine_site(machine)->block);
  return g_strdup_printf("%ld %s %ld", a, cb_operator_info(op)->symbol, b);
}

static void report_arithmetic(CbMachine *machine, const CbInstruction *in) {
  gboolean by_zero = divides(in) && cb_thread_get(machine, in->b, scalar_of(in)).integer == 0;
  CbDiagnostic *fault = count_here(machine, by_zero ? CB_DIAGNOSTIC_DIVISION_BY_ZERO
                                                    : CB_DIAGNOSTIC_INTEGER_OVERFLOW);
  if (fault == NULL)
    return;
  g_autofree char *who = cb_fault_who(machine);
  g_autofree char *sum = describe_sum(machine, in);
  if (by_zero)
    cb_fault_describe(fault, _("Check that the divisor is not 0 before you divide."),
                      _("%s divides by zero, in %s"), who, sum);
  else if (cb_scalar_is_wide(scalar_of(in)))
    cb_fault_describe(
        fault,
        _("Use double for numbers this large, or an unsigned type if it is meant to wrap around."),
        _("%s works out %s, which does not fit in a 64-bit integer"), who, sum);
  else
    cb_fault_describe(
        fault,
        _("An int holds at most 2147483647. Convert one side to long long before the operation, or use an unsigned type if it is meant to wrap around."),
        _("%s works out %s, which does not fit in an int"), who, sum);
}

void cb_fault_operation(CbMachine *machine, const CbInstruction *in) {
  if (in->opcode == CB_OPCODE_REQUIRE_I32)
    report_unset(machine);
  else if (is_in_family(in, CB_OPCODE_WITHIN_I32))
    report_index(machine, in);
  else
    report_arithmetic(machine, in);
}
