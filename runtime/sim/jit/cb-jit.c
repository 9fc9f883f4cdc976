/* Lays the code out: the way in and out, jumps, and the copies that loops keep. */
#include "runtime/sim/jit/cb-jit-private.h"

#include <sys/mman.h>

#include "runtime/sim/machine/cb-machine.h"

/* To start at an instruction, put `start` in RDX and go to `reload`. */
typedef struct {
  const guint8 *start, *reload;
} Entry;

struct CbJit {
  guint8 *code;
  gsize size;
  Entry *entries; /* by instruction */
};

/* What the code returns, in RAX and RDX. */
typedef struct {
  guint64 pc;
  gint64 fuel;
} Stop;

typedef Stop (*Function)(CbWord *words, gint64 fuel, guint64 pc, CbAllocation *allocations,
                         guint64 n_allocations);

static const CbX86Register preserved[] = {RBX, RBP, R12, R13, R14, R15};
static const guint integer_copies[] = {RSI, RDI, R8, R9, R10, R11, R13, R14};
#define FIRST_FLOAT_COPY 2
#define MAX_LOOP_WITH_WINDOWS 1000

/* After the last instruction's labels. */
static guint way_out(const CbAssembly *as) {
  return cb_jit_label(as->unit->instructions->len, CB_LABEL_LEAVE);
}

/* To the instruction whose number is in RAX. */
static void dispatch(CbAssembly *as, const Entry *entries) {
  cb_x86_set(&as->x86, RCX, (guintptr)entries);
  EMIT(X86_ADD, 8, RAX, REGISTER(RAX));
  EMIT(X86_LEA, 8, RCX, cb_x86_element(RCX, RAX, 3));
  EMIT(X86_LOAD, 8, RDX, cb_x86_at(RCX, G_STRUCT_OFFSET(Entry, start)));
  EMIT(X86_JMP, 4, 0, cb_x86_at(RCX, G_STRUCT_OFFSET(Entry, reload)));
}

static void assemble_frame(CbAssembly *as, const Entry *entries) {
  for (guint i = 0; i < G_N_ELEMENTS(preserved); i++)
    EMIT(X86_PUSH, 4, 0, REGISTER(preserved[i]));
  EMIT(X86_LEA, 8, RSP, cb_x86_at(RSP, -(gint32)sizeof(CbFrame)));
  cb_x86_set(&as->x86, RAX, CB_OFFSET_MASK);
  EMIT(X86_STORE, 8, RAX, FRAME(offset_mask));
  EMIT(X86_STORE, 8, R8, FRAME(n_allocations));
  EMIT(X86_LOAD, 8, WORDS, REGISTER(RDI));
  EMIT(X86_LOAD, 8, FUEL, REGISTER(RSI));
  EMIT(X86_LOAD, 8, RAX, REGISTER(RDX));
  EMIT(X86_LOAD, 8, ALLOCATIONS, REGISTER(RCX));
  cb_x86_set(&as->x86, ALL_WRITTEN, CB_ALL_WRITTEN);
  dispatch(as, entries);

  cb_x86_label(&as->x86, way_out(as));
  EMIT(X86_LOAD, 8, RDX, REGISTER(FUEL));
  EMIT(X86_LEA, 8, RSP, cb_x86_at(RSP, sizeof(CbFrame)));
  for (guint i = G_N_ELEMENTS(preserved); i-- > 0;)
    EMIT(X86_POP, 4, 0, REGISTER(preserved[i]));
  cb_x86_return(&as->x86);
}

static void keep_copy(CbAssembly *as, CbRegister r, gboolean is_float) {
  guint count = is_float ? CB_N_X86_REGISTERS - FIRST_FLOAT_COPY : G_N_ELEMENTS(integer_copies);
  for (guint i = 0; i < count; i++) {
    CbRegister *copy = &as->copies[is_float][is_float ? FIRST_FLOAT_COPY + i : integer_copies[i]];
    if (*copy == 0 || *copy == r) {
      *copy = r;
      return;
    }
  }
}

static void move_to(CbAssembly *as, guint pc) {
  as->pc = pc;
  as->in = cb_unit_instruction(as->unit, pc);
}

static void reload(CbAssembly *as) {
  for (guint number = 0; number < CB_N_X86_REGISTERS; number++) {
    if (as->copies[FALSE][number] != 0)
      EMIT(X86_LOAD, 8, number, cb_jit_word(as->copies[FALSE][number]));
    if (as->copies[TRUE][number] != 0)
      EMIT(X86_FLOAD + X86_DOUBLE, 4, number, cb_jit_word(as->copies[TRUE][number]));
  }
  for (guint window = 0; window < as->n_windows; window++) {
    move_to(as, as->windows[window]);
    cb_jit_open_window(as, window);
  }
  move_to(as, as->loop_start);
}

static gboolean has_result(const CbInstruction *in) {
  return in->opcode < CB_FIRST_BRANCH || cb_opcode_is_load(in->opcode);
}

/* Whatever else writes a register, calls included, comes back through CB_LABEL_RELOAD. A loop that
 * does that each round would only lose by windows. */
static gboolean deserves_window(const CbAssembly *as, const CbInstruction *access) {
  for (guint pc = as->loop_start; pc < as->loop_end; pc++) {
    const CbInstruction *in = cb_unit_instruction(as->unit, pc);
    if ((has_result(in) && in->d == access->a) || in->opcode == CB_OPCODE_CALL)
      return FALSE;
  }
  return TRUE;
}

/* Plans the loop that starts at the current instruction, or nothing if none does. What it writes is
 * slow to read back, and worth a copy; its counter, at the end, comes first. */
static void plan_loop(CbAssembly *as, const guint *heads) {
  as->loop_start = as->loop_end = as->pc;
  as->n_windows = 0;
  memset(as->copies, 0, sizeof as->copies);
  while (heads[as->loop_end] == as->pc)
    as->loop_end++;
  for (guint pc = as->loop_end; pc-- > as->loop_start;) {
    const CbInstruction *in = cb_unit_instruction(as->unit, pc);
    if (has_result(in))
      keep_copy(as, in->d, cb_scalar_is_float(cb_opcode_result(in->opcode)));
    if (cb_instruction_has_address(in) && as->n_windows < CB_MAX_WINDOWS &&
        as->loop_end - as->loop_start < MAX_LOOP_WITH_WINDOWS && deserves_window(as, in))
      as->windows[as->n_windows++] = pc;
  }
}

static void pay(CbAssembly *as) { EMIT_WITH(X86_SUB_CONSTANT, 8, 0, REGISTER(FUEL), as->in->y); }

static void jump(CbAssembly *as, CbX86Condition condition) {
  guint target = (guint)as->in->x;
  gboolean stays = target >= as->loop_start && target < as->loop_end;
  guint label = cb_jit_label(target, stays ? CB_LABEL_START : CB_LABEL_ARRIVE);
  if (as->in->y == 0) {
    cb_x86_jump(&as->x86, condition, label);
    return;
  }
  if (condition != X86_ALWAYS)
    cb_x86_jump(&as->x86, condition ^ 1, cb_jit_label(as->pc, CB_LABEL_RESUME));
  pay(as);
  cb_x86_jump(&as->x86, X86_GREATER, label);
  cb_x86_jump(&as->x86, X86_ALWAYS, cb_jit_label(target, CB_LABEL_LEAVE));
  cb_x86_label(&as->x86, cb_jit_label(as->pc, CB_LABEL_RESUME));
}

static void assemble_instruction(CbAssembly *as, const Entry *entries) {
  const CbInstruction *in = as->in;
  if (cb_opcode_is_branch(in->opcode)) {
    jump(as, cb_jit_compare(as, in->opcode - CB_FIRST_BRANCH));
  } else if (in->opcode == CB_OPCODE_JUMP) {
    jump(as, X86_ALWAYS);
  } else if (in->opcode == CB_OPCODE_CALL) {
    cb_x86_set(&as->x86, RAX, as->pc + 1);
    cb_jit_put(as, CB_SCALAR_I32);
    cb_x86_jump(&as->x86, X86_ALWAYS, cb_jit_label((guint)in->x, CB_LABEL_ARRIVE));
  } else if (in->opcode == CB_OPCODE_RETURN) {
    EMIT(X86_LOAD, 8, RAX, cb_jit_word(in->a));
    pay(as);
    cb_x86_jump(&as->x86, X86_LESS_EQUAL, way_out(as));
    dispatch(as, entries);
  } else if (cb_instruction_has_address(in)) {
    cb_jit_transfer(as);
  } else if (!cb_jit_operation(as)) {
    cb_jit_leave_if(as, X86_ALWAYS);
  }
}

/* For each instruction, the head of the innermost loop that holds it, if that holds no other loop;
 * else G_MAXUINT. */
static guint *find_loops(const CbUnit *unit) {
  guint *heads = g_new(guint, unit->instructions->len + 1), free_from = 0;
  memset(heads, 0xff, (unit->instructions->len + 1) * sizeof *heads);
  for (guint pc = 0; pc < unit->instructions->len; pc++) {
    const CbInstruction *in = cb_unit_instruction(unit, pc);
    if ((!cb_opcode_is_branch(in->opcode) && in->opcode != CB_OPCODE_JUMP) || (guint)in->x > pc)
      continue;
    for (guint inside = (guint)in->x; (guint)in->x >= free_from && inside <= pc; inside++)
      heads[inside] = (guint)in->x;
    free_from = pc + 1;
  }
  return heads;
}

static void assemble_main_line(CbAssembly *as, const guint *heads, const Entry *entries) {
  for (guint pc = 0; pc < as->unit->instructions->len; pc++) {
    move_to(as, pc);
    cb_x86_label(&as->x86, cb_jit_label(pc, CB_LABEL_ARRIVE));
    if (pc >= as->loop_end) {
      plan_loop(as, heads);
      reload(as);
    }
    cb_x86_label(&as->x86, cb_jit_label(pc, CB_LABEL_START));
    assemble_instruction(as, entries);
  }
}

static void assemble_asides(CbAssembly *as, const guint *heads) {
  as->loop_end = 0;
  for (guint pc = 0; pc < as->unit->instructions->len; pc++) {
    move_to(as, pc);
    if (pc >= as->loop_end)
      plan_loop(as, heads);
    if (heads[pc] == pc) {
      cb_x86_label(&as->x86, cb_jit_label(pc, CB_LABEL_RELOAD));
      EMIT(X86_STORE, 8, RDX, FRAME(resume_at));
      reload(as);
      EMIT(X86_JMP, 4, 0, FRAME(resume_at));
    }
    if (cb_instruction_has_address(as->in))
      cb_jit_transfer_aside(as);
    cb_x86_label(&as->x86, cb_jit_label(pc, CB_LABEL_LEAVE));
    cb_x86_set(&as->x86, RAX, pc);
    cb_x86_jump(&as->x86, X86_ALWAYS, way_out(as));
  }
}

static const guint8 *address_of(const CbJit *jit, const CbAssembly *as, guint pc,
                                CbLabelKind kind) {
  return jit->code + g_array_index(as->x86.labels, guint, cb_jit_label(pc, kind));
}

static gboolean is_supported(void) {
#ifdef __x86_64__
  return TRUE;
#else
  return FALSE;
#endif
}

CbJit *cb_jit_new(const CbUnit *host, gboolean checks) {
  if (!is_supported())
    return NULL;
  guint length = host->instructions->len;
  g_autofree guint *heads = find_loops(host);
  CbAssembly as = {.unit = host, .checks = checks};
  CbJit jit = {.entries = g_new(Entry, length)};
  cb_x86_init(&as.x86, cb_jit_label(length + 1, 0));
  assemble_frame(&as, jit.entries);
  assemble_main_line(&as, heads, jit.entries);
  assemble_asides(&as, heads);
  jit.code = cb_x86_map(&as.x86);
  jit.size = as.x86.bytes->len;
  for (guint pc = 0; jit.code != NULL && pc < length; pc++) {
    const guint8 *start = address_of(&jit, &as, pc, CB_LABEL_START);
    jit.entries[pc] = (Entry){
        start, heads[pc] != G_MAXUINT ? address_of(&jit, &as, heads[pc], CB_LABEL_RELOAD) : start};
  }
  cb_x86_clear(&as.x86);
  if (jit.code != NULL)
    return g_memdup2(&jit, sizeof jit);
  g_free(jit.entries);
  return NULL;
}

void cb_jit_free(CbJit *jit) {
  munmap(jit->code, jit->size);
  g_free(jit->entries);
  g_free(jit);
}

void cb_jit_run(const CbJit *jit, CbMachine *machine) {
  Stop stop = ((Function)jit->code)(
      machine->registers, (gint64)(machine->deadline - machine->steps), machine->pc,
      cb_memory_get(&machine->memory, 0), machine->memory.allocations->len);
  machine->pc = (guint)stop.pc;
  machine->steps = machine->deadline - (guint64)stop.fuel;
}
