/* What one thread does by itself, whether it is the host or a lane of a kernel. */
#include "runtime/sim/library/cb-call.h"
#include "runtime/sim/machine/cb-access.h"
#include "runtime/sim/machine/cb-fault.h"

/* In saved registers. Both are well above what a real stack holds. */
#define HOST_STACK (1 << 22)
#define LANE_STACK (1 << 13)
#define MAX_LIBRARY_DEPTH 16

/* A lane has a narrow and a wide place for each register. */
typedef struct {
  CbWord wide;
  guint32 narrow;
} Saved;

static CbScalar narrow_scalar(CbScalar scalar) {
  return scalar < CB_N_REGISTER_SCALARS ? scalar : CB_SCALAR_I32;
}

CbWord cb_thread_get(const CbMachine *machine, CbRegister from, CbScalar scalar) {
  if (!machine->on_device)
    return machine->registers[from];
  if (cb_scalar_is_wide(scalar))
    return (CbWord){.bits = *cb_rows_wide(&machine->grid->rows, from, machine->lane)};
  return cb_word_load(narrow_scalar(scalar),
                      cb_rows_narrow(&machine->grid->rows, from, machine->lane));
}

void cb_thread_set(CbMachine *machine, CbRegister to, CbScalar scalar, CbWord value) {
  if (!machine->on_device)
    machine->registers[to] = value;
  else if (cb_scalar_is_wide(scalar))
    cb_rows_edit_wide(&machine->grid->rows, to)[machine->lane] = value.bits;
  else
    cb_word_store(value, narrow_scalar(scalar),
                  &cb_rows_edit_narrow(&machine->grid->rows, to)[machine->lane]);
}

static guint64 get_wide(const CbMachine *machine, CbRegister from) {
  return cb_thread_get(machine, from, CB_SCALAR_U64).bits;
}

CbAddress cb_thread_address(const CbMachine *machine, const CbInstruction *in) {
  guint64 index = cb_thread_get(machine, in->b, in->index).bits;
  return get_wide(machine, in->a) + index * (guint64)in->x + (guint64)in->y;
}

const CbBlock *cb_thread_block(const CbMachine *machine) {
  const CbUnit *unit = cb_machine_unit(machine);
  guint pc = cb_machine_pc(machine);
  for (guint depth = 0; cb_unit_site(unit, pc)->block->id == 0 && depth < MAX_LIBRARY_DEPTH;
       depth++) {
    CbRegister link = cb_unit_routine_at(unit, pc)->link;
    guint after_call = (guint)cb_thread_get(machine, link, CB_SCALAR_I32).integer;
    if (after_call == 0 || after_call > unit->sites->len)
      break;
    pc = after_call - 1;
  }
  return cb_unit_site(unit, pc)->block;
}

CbAccess cb_thread_access(const CbMachine *machine) {
  const CbGrid *grid = machine->grid;
  CbAccess access = {.block = cb_thread_block(machine),
                     .unit = cb_machine_unit(machine),
                     .moment = machine->moment,
                     .lane = machine->lane};
  if (machine->on_device) {
    access.launch = grid->n_launches;
    access.thread_block = grid->block;
    access.thread_rank = cb_index_split(machine->lane, grid->threads, access.thread_index);
    access.block_rank = cb_index_split(grid->block, grid->blocks, access.block_index);
  }
  return access;
}

static void load(CbMachine *machine, const CbInstruction *in, CbScalar scalar) {
  const guint8 *bytes =
      cb_machine_read(machine, cb_thread_address(machine, in), cb_scalar_size(scalar));
  cb_thread_set(machine, in->d, scalar, bytes != NULL ? cb_word_load(scalar, bytes) : (CbWord){0});
}

static void store(CbMachine *machine, const CbInstruction *in, CbScalar scalar) {
  guint8 bytes[sizeof(CbWord)];
  cb_word_store(cb_thread_get(machine, in->d, scalar), scalar, bytes);
  cb_machine_write(machine, cb_thread_address(machine, in), bytes, cb_scalar_size(scalar));
}

static void save(CbMachine *machine, CbRegister first, CbRegister count) {
  GArray **stack = &machine->stacks[machine->lane];
  if (*stack == NULL)
    *stack = g_array_new(FALSE, FALSE, sizeof(Saved));
  guint top = (*stack)->len;
  if (top + (guint)count > (machine->on_device ? LANE_STACK : HOST_STACK)) {
    cb_fault_out_of_stack(machine);
    return;
  }
  g_array_set_size(*stack, top + (guint)count);
  for (CbRegister i = 0; i < count; i++)
    g_array_index(*stack, Saved, top + (guint)i) =
        (Saved){cb_thread_get(machine, first + i, CB_SCALAR_U64),
                (guint32)cb_thread_get(machine, first + i, CB_SCALAR_U32).bits};
}

static void restore(CbMachine *machine, CbRegister first, CbRegister count) {
  GArray *stack = machine->stacks[machine->lane];
  guint top = stack->len - (guint)count;
  for (CbRegister i = 0; i < count; i++) {
    const Saved *saved = &g_array_index(stack, Saved, top + (guint)i);
    cb_thread_set(machine, first + i, CB_SCALAR_U64, saved->wide);
    if (machine->on_device)
      cb_thread_set(machine, first + i, CB_SCALAR_U32, (CbWord){.bits = saved->narrow});
  }
  g_array_set_size(stack, top);
}

static void enter(CbMachine *machine, const CbInstruction *in) {
  gsize size = get_wide(machine, in->b);
  CbSpace space = machine->on_device ? CB_SPACE_LOCAL : CB_SPACE_STATIC;
  CbWord frame = {.bits = size > 0 ? cb_machine_allocate(machine, space, size) : 0};
  cb_thread_set(machine, in->d, CB_SCALAR_U64, frame);
}

static void forget(CbMachine *machine, CbAddress address, gsize size) {
  CbSpan span;
  if (cb_machine_find(machine, address, size, CB_ACCESS_WRITE, &span))
    cb_memory_forget(&machine->memory, span.allocation, span.at, size);
  machine->steps += size / CB_BYTES_A_STEP;
}

void cb_thread_perform(CbMachine *machine, const CbInstruction *in) {
  switch (in->opcode) {
  case CB_OPCODE_SAVE:
    save(machine, in->a, in->x);
    break;
  case CB_OPCODE_RESTORE:
    restore(machine, in->a, in->x);
    break;
  case CB_OPCODE_ENTER:
    enter(machine, in);
    break;
  case CB_OPCODE_LEAVE:
    cb_memory_free(&machine->memory, cb_memory_number(&machine->memory, get_wide(machine, in->a)),
                   cb_machine_site(machine)->block);
    break;
  case CB_OPCODE_FORGET:
    forget(machine, get_wide(machine, in->a), get_wide(machine, in->b));
    break;
  case CB_OPCODE_ZERO:
    cb_machine_fill(machine, get_wide(machine, in->a), 0, get_wide(machine, in->b));
    break;
  case CB_OPCODE_COPY:
    cb_machine_move(machine, get_wide(machine, in->d), get_wide(machine, in->a),
                    get_wide(machine, in->b));
    break;
  case CB_OPCODE_BUILTIN:
    cb_call_builtin(machine, in);
    break;
  case CB_OPCODE_ENDLESS:
    cb_fault_endless_loop(machine);
    break;
  default:
    if (cb_opcode_is_load(in->opcode))
      load(machine, in, in->opcode - CB_FIRST_LOAD);
    else
      store(machine, in, in->opcode - CB_FIRST_STORE);
  }
}
