/* Loads, stores and atomics, a warp at a time. A warp that stays inside one ordinary allocation is
 * checked and moved in octets; any other goes thread by thread through cb-access.c.
 *
 * The element size and the shape are constants in each inlined copy of these functions. */
#include "runtime/sim/grid/cb-octet.h"
#include "runtime/sim/machine/cb-machine.h"

#define N_OCTETS (CB_WARP_SIZE / CB_OCTET)
#define FULL_OCTET 0xffU

/* What holds for all the warps of one instruction that use one allocation. */
typedef struct {
  CbMachine *machine;
  const CbInstruction *in;
  CbAccessKind kind;
  guint size, alignment;

  guint number;
  CbAllocation *allocation; /* NULL if it needs the full path */
  gboolean is_stamped;
  CbStampView stamps;

  /* Where all threads have one pointer and a narrow index, bounds are a range of indices. */
  gboolean is_ranged;
  guint32 start, lowest, width;
} Plan;

/* One warp. Idle lanes repeat the first active one. */
typedef struct {
  union {
    CbOctet octets[N_OCTETS];
    guint32 at[CB_WARP_SIZE];
  };
  guint first; /* its first thread */
  guint32 active;
  guint leader; /* its first active lane */
} Request;

static gboolean is_plain(const Plan *plan, const CbAllocation *allocation) {
  CbSpace space = allocation->space;
  if (allocation->data == NULL || allocation->is_watched || allocation->extent > G_MAXINT32 ||
      allocation->size < plan->size || cb_machine_site(plan->machine)->is_volatile)
    return FALSE;
  if (plan->kind == CB_ACCESS_READ)
    return cb_space_is_on_device(space);
  return cb_space_can_race(space) || (plan->kind == CB_ACCESS_WRITE && space == CB_SPACE_LOCAL);
}

static void aim(Plan *plan, guint number) {
  CbMachine *machine = plan->machine;
  const CbRaces *races = &machine->races;
  CbAllocation *allocation = cb_memory_get(&machine->memory, number);
  plan->number = number;
  plan->allocation = NULL;
  plan->is_stamped = cb_machine_checks(machine) && cb_space_can_race(allocation->space) &&
                     !cb_machine_site(machine)->is_peek;
  if (!is_plain(plan, allocation))
    return;
  if (plan->is_stamped && allocation->cell_size != plan->size &&
      !(cb_memory_stamp(&machine->memory, allocation, plan->size) &&
        allocation->cell_size == plan->size))
    return;
  plan->allocation = allocation;
  plan->stamps = (CbStampView){races->now,          cb_races_horizon(races, allocation->space),
                               races->block,        races->interval,
                               allocation->writers, allocation->readers};
  cb_grid_note_access(machine->grid, allocation, plan->kind);
}

static gboolean is_uniform(const CbUnit *unit, CbRegister r) {
  return r < 0 || (guint)(r - unit->parameters) < unit->n_parameters;
}

static void find_range(Plan *plan) {
  const CbGrid *grid = plan->machine->grid;
  const CbInstruction *in = plan->in;
  if (!is_uniform(grid->unit, in->a) || cb_scalar_is_wide(in->index) || in->x < 0)
    return;
  CbAddress pointer = *cb_grid_wide(grid, in->a) + (guint64)in->y;
  aim(plan, cb_memory_number(&plan->machine->memory, pointer));
  guint64 start = pointer - cb_address_of(plan->number);
  if (plan->allocation == NULL || start > plan->allocation->size - plan->size ||
      ((start | (guint64)in->x) & (plan->alignment - 1)) != 0)
    return;
  guint32 scale = (guint32)MAX(in->x, 1);
  guint32 below = in->index == CB_SCALAR_I32 && start > 0 ? (guint32)start / scale : 0;
  plan->is_ranged = TRUE;
  plan->start = (guint32)start;
  plan->lowest = -below;
  plan->width = below + (guint32)(plan->allocation->size - plan->size - start) / scale;
}

CB_INLINE CbOctet active_lanes(const Request *request, guint octet) {
  return (CbOctet)((((const CbOctet *)cb_lane_bits)[octet] & request->active) != 0);
}

CB_INLINE gboolean locate_in_range(const Plan *plan, Request *request) {
  const guint32 *row = cb_grid_narrow(plan->machine->grid, plan->in->b) + request->first;
  CbOctet outside = {0};
  for (guint octet = 0; octet < N_OCTETS; octet++) {
    CbOctet indices = ((const CbOctet *)row)[octet];
    if (request->active != CB_FULL_WARP)
      indices = cb_octet_choose(active_lanes(request, octet), indices,
                                (CbOctet){0} + row[request->leader]);
    outside |= (CbOctet)(indices - plan->lowest > plan->width);
    request->octets[octet] = plan->start + indices * (guint32)plan->in->x;
  }
  return !cb_octet_any(outside);
}

CB_INLINE void find_addresses(const Plan *plan, guint first, CbAddress addresses[CB_WARP_SIZE]) {
  const CbGrid *grid = plan->machine->grid;
  const CbInstruction *in = plan->in;
  const guint64 *pointers = cb_grid_wide(grid, in->a) + first,
                *wide = cb_grid_wide(grid, in->b) + first;
  const guint32 *narrow = cb_grid_narrow(grid, in->b) + first;
  const gint32 scale = in->x, offset = in->y;
  if (in->index == CB_SCALAR_I32)
    for (guint lane = 0; lane < CB_WARP_SIZE; lane++)
      addresses[lane] = pointers[lane] + (guint64)((gint64)(gint32)narrow[lane] * scale + offset);
  else if (in->index == CB_SCALAR_U32)
    for (guint lane = 0; lane < CB_WARP_SIZE; lane++)
      addresses[lane] = pointers[lane] + (guint64)narrow[lane] * (guint32)scale + (guint64)offset;
  else
    for (guint lane = 0; lane < CB_WARP_SIZE; lane++)
      addresses[lane] = pointers[lane] + wide[lane] * (guint64)scale + (guint64)offset;
}

CB_VECTORIZED static gboolean locate_anywhere(Plan *plan, Request *request) {
  CbAddress addresses[CB_WARP_SIZE];
  find_addresses(plan, request->first, addresses);
  const CbAddress leading = addresses[request->leader];
  guint number = cb_memory_number(&plan->machine->memory, leading);
  if (number != plan->number)
    aim(plan, number);
  const guint64 last = plan->allocation != NULL ? plan->allocation->size - plan->size : 0;
  const guint64 low_bits = plan->alignment - 1;
  const guint32 active = request->active;
  guint64 wrong = 0;
  for (guint lane = 0; active != CB_FULL_WARP && lane < CB_WARP_SIZE; lane++)
    addresses[lane] = active & cb_lane_bits[lane] ? addresses[lane] : leading;
  for (guint lane = 0; lane < CB_WARP_SIZE; lane++) {
    guint64 offset = addresses[lane] - cb_address_of(number);
    wrong |= ((last - offset) | offset) >> 63 | (offset & low_bits);
    /* For counting alone, other allocations stay apart from this one. */
    request->at[lane] = (guint32)(offset + (offset >> CB_OFFSET_BITS << 26));
  }
  return plan->allocation != NULL && wrong == 0;
}

CB_INLINE CbOctet threads_of(const Request *request, guint octet, CbShape shape) {
  CbOctet lanes = octet * CB_OCTET + (shape == CB_SHAPE_SPOT ? (CbOctet){0} : CB_OCTET_RAMP);
  if (shape == CB_SHAPE_SCATTERED)
    lanes = cb_octet_choose(active_lanes(request, octet), lanes, (CbOctet){0} + request->leader);
  return request->first + lanes;
}

CB_INLINE CbShape shape_of(const Request *request, guint size) {
  guint32 step = request->at[1] - request->at[0];
  if (request->active != CB_FULL_WARP || (step != size && step != 0))
    return CB_SHAPE_SCATTERED;
  CbOctet irregular = {0}, steps = CB_OCTET_RAMP * step;
  for (guint octet = 0; octet < N_OCTETS; octet++)
    irregular |= request->octets[octet] ^ (request->at[octet * CB_OCTET] + steps);
  return cb_octet_any(irregular) ? CB_SHAPE_SCATTERED : step == 0 ? CB_SHAPE_SPOT : CB_SHAPE_ROW;
}

static void take_full_path(const Plan *plan, guint first, guint32 lanes) {
  CbMachine *machine = plan->machine;
  CB_FOR_EACH_BIT(lane, lanes) {
    machine->lane = first + lane;
    if (plan->kind == CB_ACCESS_ATOMIC)
      cb_atomic_perform(machine, plan->in);
    else
      cb_thread_perform(machine, plan->in);
  }
}

#define READ(T, bytes) (*(const Cb##T *)memcpy(&(Cb##T){0}, bytes, sizeof(Cb##T)))

CB_INLINE void load_lane(CbScalar scalar, guint8 *row, guint lane, const guint8 *bytes) {
  if (cb_scalar_is_wide(scalar))
    ((guint64 *)row)[lane] = READ(U64, bytes);
  else
    ((guint32 *)row)[lane] = scalar == CB_SCALAR_I8    ? (guint32)READ(I8, bytes)
                             : scalar == CB_SCALAR_U8  ? READ(U8, bytes)
                             : scalar == CB_SCALAR_I16 ? (guint32)READ(I16, bytes)
                             : scalar == CB_SCALAR_U16 ? READ(U16, bytes)
                                                       : READ(U32, bytes);
}

CB_INLINE void store_lane(guint size, const guint8 *row, guint lane, guint8 *bytes) {
  if (size == sizeof(guint64))
    memcpy(bytes, (const guint64 *)row + lane, size);
  else if (size == sizeof(guint32))
    memcpy(bytes, (const guint32 *)row + lane, size);
  else if (size == sizeof(guint16))
    memcpy(bytes, &(guint16){(guint16)((const guint32 *)row)[lane]}, size);
  else
    *bytes = (guint8)((const guint32 *)row)[lane];
}

CB_INLINE void move_octet(CbAccessKind kind, CbScalar scalar, CbShape shape, guint8 *restrict row,
                          guint8 *restrict data, const guint32 *restrict at, guint32 lanes) {
  const guint size = cb_scalar_size(scalar);
  for (guint lane = 0; lane < CB_OCTET; lane++) {
    guint8 *bytes = shape == CB_SHAPE_SCATTERED ? data + at[lane]
                    : shape == CB_SHAPE_ROW     ? data + at[0] + lane * size
                                                : data + at[0];
    if (lanes != FULL_OCTET && (lanes >> lane & 1) == 0)
      continue;
    if (kind == CB_ACCESS_READ)
      load_lane(scalar, row, lane, bytes);
    else
      store_lane(size, row, lane, bytes);
  }
}

/* Counting up is by far the commonest atomic. */
static void apply_atomics(const Plan *plan, guint first, const guint32 *at, guint32 lanes) {
  CbMachine *machine = plan->machine;
  const CbBlock *call = cb_machine_site(machine)->block;
  guint8 *data = plan->allocation->data;
  if (call->builtin->id != CB_BUILTIN_ATOMIC_ADD || plan->size != sizeof(guint32) ||
      !cb_type_is_integer(call->type)) {
    CB_FOR_EACH_BIT(lane, lanes) {
      machine->lane = first + lane;
      cb_atomic_apply(machine, plan->in, data + at[lane]);
    }
    return;
  }
  guint32 *olds = cb_grid_narrow(machine->grid, plan->in->d) + first, added = 0;
  const guint32 *amounts = cb_grid_narrow(machine->grid, plan->in->d + 1) + first;
  CB_FOR_EACH_BIT(lane, lanes) {
    guint32 *cell = (guint32 *)(data + at[lane]);
    olds[lane] = *cell;
    *cell += amounts[lane];
    added |= amounts[lane];
  }
  machine->grid->n_changes += added != 0;
}

CB_INLINE gboolean check_octet(const Plan *plan, const Request *request, guint octet,
                               CbAccessKind kind, guint size, CbShape shape) {
  const guint32 *at = request->at + octet * CB_OCTET;
  CbOctet threads = threads_of(request, octet, shape);
  if (kind == CB_ACCESS_WRITE)
    return !plan->is_stamped || cb_octet_write(&plan->stamps, at, size, shape, threads);
  return cb_octet_has_values(plan->allocation, at, size, shape) &&
         (!plan->is_stamped || cb_octet_read(&plan->stamps, at, size, shape, threads,
                                             kind == CB_ACCESS_ATOMIC ? CB_STAMP_ATOMIC : 0));
}

CB_INLINE void serve_octets(const Plan *plan, const Request *request, CbAccessKind kind,
                            CbScalar scalar, CbShape shape) {
  const guint size = cb_scalar_size(scalar), lane_size = MAX(size, sizeof(guint32));
  guint8 *row = cb_grid_row(plan->machine->grid, plan->in->d, lane_size);
  for (guint octet = 0; octet < N_OCTETS; octet++) {
    const guint32 *at = request->at + octet * CB_OCTET;
    guint first = request->first + octet * CB_OCTET;
    guint32 lanes =
        shape == CB_SHAPE_SCATTERED ? request->active >> octet * CB_OCTET & FULL_OCTET : FULL_OCTET;
    if (lanes == 0)
      continue;
    if (!check_octet(plan, request, octet, kind, size, shape)) {
      take_full_path(plan, first, lanes);
      continue;
    }
    if (kind == CB_ACCESS_ATOMIC)
      apply_atomics(plan, first, at, lanes);
    else if (lanes == FULL_OCTET)
      move_octet(kind, scalar, shape, row + first * lane_size, plan->allocation->data, at,
                 FULL_OCTET);
    else
      move_octet(kind, scalar, shape, row + first * lane_size, plan->allocation->data, at, lanes);
    if (kind == CB_ACCESS_WRITE)
      cb_octet_mark(plan->allocation, at, size, shape);
  }
}

CB_INLINE void serve_warp(const Plan *plan, Request *request, CbAccessKind kind, CbScalar scalar) {
  guint32 stride = (guint32)plan->allocation->stride;
  for (guint octet = 0; stride != 0 && octet < N_OCTETS; octet++)
    request->octets[octet] += threads_of(request, octet, CB_SHAPE_SCATTERED) * stride;
  CbShape shape = shape_of(request, cb_scalar_size(scalar));
  if (shape == CB_SHAPE_ROW)
    serve_octets(plan, request, kind, scalar, CB_SHAPE_ROW);
  else if (shape == CB_SHAPE_SPOT)
    serve_octets(plan, request, kind, scalar, CB_SHAPE_SPOT);
  else
    serve_octets(plan, request, kind, scalar, CB_SHAPE_SCATTERED);
}

CB_INLINE void serve(Plan *plan, CbAccessKind kind, CbScalar scalar) {
  CbMachine *machine = plan->machine;
  const CbGrid *grid = machine->grid;
  CB_FOR_EACH_BIT(warp, grid->running.mask.warps) {
    Request request;
    request.first = warp * CB_WARP_SIZE;
    request.active = grid->running.mask.lanes[warp];
    request.leader = (guint)__builtin_ctz(request.active);
    gboolean is_located =
        plan->is_ranged ? locate_in_range(plan, &request) : locate_anywhere(plan, &request);
    if (grid->tallies != NULL)
      cb_tally_request(machine, cb_memory_get(&machine->memory, plan->number), kind, request.at,
                       request.active);
    if (is_located)
      serve_warp(plan, &request, kind, scalar);
    else
      take_full_path(plan, request.first, request.active);
    if (G_UNLIKELY(machine->state == CB_MACHINE_ENDED))
      return;
  }
}

/* Loads differ in how they extend a value; the rest only in size. */
#define SERVERS(X)                                                                                 \
  X(READ, I8)                                                                                      \
  X(READ, U8) X(READ, I16) X(READ, U16) X(READ, U32) X(READ, U64) X(WRITE, U8) X(WRITE, U16)       \
      X(WRITE, U32) X(WRITE, U64) X(ATOMIC, U32) X(ATOMIC, U64)
#define DEFINE_SERVER(kind, T)                                                                     \
  CB_VECTORIZED static void serve_##kind##_##T(Plan *plan) {                                       \
    serve(plan, CB_ACCESS_##kind, CB_SCALAR_##T);                                                  \
  }
SERVERS(DEFINE_SERVER)

static CbScalar served_as(CbAccessKind kind, CbScalar scalar) {
  if (scalar < CB_N_REGISTER_SCALARS)
    return cb_scalar_is_wide(scalar) ? CB_SCALAR_U64 : CB_SCALAR_U32;
  if (kind == CB_ACCESS_READ)
    return scalar;
  return cb_scalar_size(scalar) == 1 ? CB_SCALAR_U8 : CB_SCALAR_U16;
}

void cb_lanes_access(CbMachine *machine, const CbInstruction *in) {
#define SERVER(kind, T) [CB_ACCESS_##kind][CB_SCALAR_##T] = serve_##kind##_##T,
  static void (*const servers[][CB_SCALAR_U16 + 1])(Plan *) = {SERVERS(SERVER)};
  const CbSite *site = cb_machine_site(machine);
  Plan plan = {machine, in, .kind = CB_ACCESS_READ};
  CbScalar scalar = in->opcode - CB_FIRST_LOAD;
  if (in->opcode == CB_OPCODE_ATOMIC) {
    plan.kind = CB_ACCESS_ATOMIC;
    scalar = cb_scalar_in_memory(site->block->type);
    if (machine->races.has_fenced)
      CB_FOR_EACH_THREAD(machine->lane, &machine->grid->running.mask)
    cb_races_signal(&machine->races, machine->lane);
  } else if (cb_opcode_is_store(in->opcode)) {
    plan.kind = CB_ACCESS_WRITE;
    scalar = in->opcode - CB_FIRST_STORE;
  }
  plan.size = cb_scalar_size(scalar);
  plan.alignment = MAX(site->request, plan.size);
  find_range(&plan);
  servers[plan.kind][served_as(plan.kind, scalar)](&plan);
}
