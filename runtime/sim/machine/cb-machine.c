/* A machine's life: its first state, its copies, running it in slices, and its caps. */
#include "runtime/sim/machine/cb-machine.h"

#include "runtime/sim/library/cb-call.h"
#include "runtime/sim/machine/cb-fault.h"

#define DEFAULT_STEPS G_GUINT64_CONSTANT(30000000000)
/* An endless loop stays in one thread block, where honest work is spread over many. */
#define DEFAULT_STEPS_A_BLOCK (DEFAULT_STEPS / 5)
#define DEFAULT_OUTPUT ((guint64)64 << 20)
/* After an error a kernel goes on for a while, to count the threads that run into it. */
#define STEPS_AFTER_ERROR 10000000

static CbLimits fill_limits(CbLimits limits) {
  limits.memory = limits.memory > 0 ? limits.memory : cb_memory_default_cap();
  limits.steps = limits.steps > 0 ? limits.steps : DEFAULT_STEPS;
  limits.output = limits.output > 0 ? limits.output : DEFAULT_OUTPUT;
  return limits;
}

static CbWord *new_registers(const CbUnit *host) {
  CbWord *registers = g_new0(CbWord, host->literals->len + host->n_registers) + host->literals->len;
  for (guint i = 0; i < host->literals->len; i++)
    *(registers - 1 - i) = g_array_index(host->literals, CbLiteral, i).word;
  return registers;
}

/* A thread's variables and dynamic shared memory get their bytes at each launch. */
static gboolean add_static(CbMachine *machine, const CbStatic *wanted) {
  guint number = cb_memory_add(&machine->memory, wanted->space);
  if (number == 0)
    return FALSE;
  CbAllocation *allocation = cb_memory_get(&machine->memory, number);
  allocation->type = wanted->space == CB_SPACE_DYNAMIC ? NULL : wanted->type;
  allocation->made_at = wanted->block;
  if (cb_block_is(wanted->block, CB_OP_DECLARE) || cb_block_is(wanted->block, CB_OP_PARAMETER))
    allocation->name = cb_block_name(wanted->block);
  if (wanted->space == CB_SPACE_LOCAL || wanted->space == CB_SPACE_DYNAMIC)
    return TRUE;
  if (!cb_memory_resize(&machine->memory, allocation, wanted->type->size, 0))
    return FALSE;
  if (cb_block_is(wanted->block, CB_OP_STRING))
    memcpy(allocation->data, cb_block_text(wanted->block, CB_ROLE_TEXT), allocation->size);
  return TRUE;
}

static void add_statics(CbMachine *machine) {
  for (guint i = 0; i < machine->code->statics->len; i++) {
    const CbStatic *wanted = &g_array_index(machine->code->statics, CbStatic, i);
    if (!add_static(machine, wanted)) {
      cb_fault_out_of_memory(machine, wanted->block, wanted->type->size);
      return;
    }
  }
}

CbMachine *cb_machine_new(const CbCode *code, const CbMachineSetup *setup) {
  CbMachine *machine = g_new0(CbMachine, 1);
  machine->code = code;
  machine->setup = *setup;
  machine->limits = fill_limits(setup->options->limits);
  machine->steps_a_block =
      setup->options->limits.steps > 0 ? machine->limits.steps : DEFAULT_STEPS_A_BLOCK;
  machine->quiet_until = setup->statement != NULL ? 0 : G_MAXUINT64;
  machine->registers = new_registers(code->host);
  machine->pc = cb_unit_entry(code->host);
  machine->lane = CB_HOST_LANE;
  machine->grid = cb_grid_new();
  machine->diagnostics = cb_diagnostics_new();
  machine->faults = g_array_new(FALSE, FALSE, sizeof(CbFault));
  machine->watches = g_array_new(FALSE, FALSE, sizeof(CbWatch));
  if ((code->flags & CB_CODE_COUNTED) && setup->report != NULL)
    machine->tallies = cb_tallies_new(code);
  cb_races_init(&machine->races);
  cb_library_state_init(&machine->library);
  cb_memory_init(&machine->memory, machine->limits.memory, cb_machine_checks(machine));
  add_statics(machine);
  return machine;
}

CbMachine *cb_machine_copy(const CbMachine *machine) {
  const CbUnit *host = machine->code->host;
  CbMachine *copy = g_memdup2(machine, sizeof *machine);
  copy->registers = new_registers(host);
  memcpy(copy->registers, machine->registers, host->n_registers * sizeof(CbWord));
  copy->innocent = g_memdup2(machine->innocent, host->n_registers * sizeof(CbWord));
  copy->grid = cb_grid_copy(machine->grid);
  for (guint lane = 0; lane <= CB_HOST_LANE; lane++)
    if (machine->stacks[lane] != NULL)
      copy->stacks[lane] = g_array_copy(machine->stacks[lane]);
  copy->tallies = NULL;
  copy->log = NULL;
  copy->diagnostics = cb_diagnostics_new();
  cb_diagnostics_extend(copy->diagnostics, machine->diagnostics);
  copy->faults = g_array_copy(machine->faults);
  copy->watches = g_array_copy(machine->watches);
  cb_races_init_copy(&copy->races, &machine->races);
  cb_library_state_init_copy(&copy->library, &machine->library);
  cb_memory_init_copy(&copy->memory, &machine->memory);
  return copy;
}

void cb_machine_free(CbMachine *machine) {
  g_free(machine->registers - machine->code->host->literals->len);
  g_free(machine->innocent);
  cb_grid_free(machine->grid);
  for (guint lane = 0; lane <= CB_HOST_LANE; lane++)
    g_clear_pointer(&machine->stacks[lane], g_array_unref);
  g_clear_pointer(&machine->tallies, g_ptr_array_unref);
  g_clear_pointer(&machine->log, g_array_unref);
  g_ptr_array_unref(machine->diagnostics);
  g_array_unref(machine->faults);
  g_array_unref(machine->watches);
  cb_races_clear(&machine->races);
  cb_library_state_clear(&machine->library);
  cb_memory_clear(&machine->memory);
  g_free(machine);
}

static void end(CbMachine *machine) {
  if (machine->failed_at > 0)
    machine->exit = 1;
  cb_faults_tidy(machine);
  cb_cuda_synchronize(machine);
}

static guint64 last_step(const CbMachine *machine) {
  guint64 last = machine->limits.steps;
  if (machine->on_device)
    last = MIN(last, machine->grid->block_steps + machine->steps_a_block);
  return machine->failed_at > 0 ? MIN(machine->failed_at + STEPS_AFTER_ERROR, last) : last;
}

void cb_machine_run(CbMachine *machine, guint64 steps) {
  guint64 goal = machine->steps + steps;
  if (machine->state != CB_MACHINE_ENDED)
    machine->state = CB_MACHINE_RUNNING;
  while (machine->state == CB_MACHINE_RUNNING && machine->steps < goal) {
    machine->deadline = MIN(goal, last_step(machine));
    if (machine->steps >= last_step(machine))
      cb_fault_out_of_steps(machine);
    else if (machine->on_device)
      cb_grid_run(machine);
    else
      cb_host_run(machine);
  }
  if (machine->state == CB_MACHINE_ENDED)
    end(machine);
}

void cb_machine_exit(CbMachine *machine, int status) {
  machine->exit = status & 0xff;
  machine->state = CB_MACHINE_ENDED;
  if (machine->exit == 0 && cb_machine_checks(machine))
    cb_fault_leaks(machine);
}

static void apply_watches(CbMachine *machine, guint number) {
  CbAllocation *allocation = cb_memory_get(&machine->memory, number);
  for (guint i = 0; i < machine->watches->len; i++)
    if (g_array_index(machine->watches, CbWatch, i).allocation == number) {
      allocation->is_watched = TRUE;
      cb_allocation_close(allocation);
    }
}

void cb_machine_watch(CbMachine *machine, guint allocation, gsize at) {
  CbWatch watch = {.allocation = allocation, .at = at};
  g_array_append_val(machine->watches, watch);
  if (allocation < machine->memory.allocations->len)
    apply_watches(machine, allocation);
}

gboolean cb_machine_watch_races(CbMachine *machine, const GArray *faults) {
  for (guint i = 0; i < faults->len; i++) {
    const CbFault *fault = &g_array_index(faults, CbFault, i);
    if (fault->kind == CB_DIAGNOSTIC_RACE && fault->access.allocation != 0)
      cb_machine_watch(machine, fault->access.allocation, fault->access.offset);
  }
  return machine->watches->len > 0;
}

void cb_machine_show_output(CbMachine *machine, CbStream stream, const char *bytes, gsize length) {
  if (machine->setup.output != NULL && length > 0)
    machine->setup.output(machine, stream, bytes, length);
  machine->library.n_shown += length;
}

CbAddress cb_machine_allocate(CbMachine *machine, CbSpace space, gsize size) {
  guint number = cb_memory_add(&machine->memory, space);
  CbAllocation *allocation = cb_memory_get(&machine->memory, number);
  if (number == 0 || !cb_memory_resize(&machine->memory, allocation, size, 0)) {
    cb_fault_out_of_memory(machine, cb_thread_block(machine), size);
    return 0;
  }
  allocation->made_at = cb_thread_block(machine);
  cb_memory_forget(&machine->memory, allocation, 0, size);
  apply_watches(machine, number);
  return cb_address_of(number);
}
