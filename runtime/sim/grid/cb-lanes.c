/* Arithmetic for all the running threads: a loop over each warp, which compilers vectorize. */
#include "runtime/sim/code/cb-math.h"
#include "runtime/sim/machine/cb-fault.h"

#define ROW(T, r) ((Cb##T *)cb_grid_row(grid, r, sizeof(Cb##T)))
#define EACH_LANE for (guint lane = 0; lane < CB_WARP_SIZE; lane++)

static void report(CbMachine *machine, const CbInstruction *in, guint warp, guint32 failed) {
  if (!cb_fault_is_due(machine, in))
    return;
  CB_FOR_EACH_BIT(lane, failed) {
    machine->lane = warp * CB_WARP_SIZE + lane;
    cb_fault_operation(machine, in);
  }
}

/* clang-format off */
#define COMPUTE(R, A, B, value, fails)                                                             \
  G_GNUC_UNUSED Cb##A a = lefts[first + lane];                                                     \
  G_GNUC_UNUSED Cb##B b = rights[first + lane];                                                    \
  G_GNUC_UNUSED Cb##R c = row[first + lane];                                                       \
  failed |= -(guint32)(fails) & cb_lane_bits[lane];                                                     \
  results[lane] = (Cb##R)(value)

/* A result is kept aside until the faults are reported, as it may replace an operand. */
#define DEFINE_OPERATION(attributes, each_lane, name, R, A, B, value, fails)                       \
  attributes static void run_##name(CbMachine *machine, const CbInstruction *in) {                 \
    const CbGrid *grid = machine->grid;                                                            \
    const Cb##A *lefts = ROW(A, in->a);                                                            \
    const Cb##B *rights = ROW(B, in->b);                                                           \
    Cb##R *row = ROW(R, in->d);                                                                    \
    G_GNUC_UNUSED const gint32 x = in->x, sense = in->sense;                                       \
    CB_FOR_EACH_BIT (warp, grid->running.mask.warps) {                                             \
      const gsize first = (gsize)warp * CB_WARP_SIZE;                                              \
      guint32 active = grid->running.mask.lanes[warp], failed = 0;                                 \
      Cb##R results[CB_WARP_SIZE];                                                                 \
      if (active != CB_FULL_WARP)                                                                  \
        memset(results, 0, sizeof results);                                                        \
      each_lane { COMPUTE(R, A, B, value, fails); }                                                \
      if (G_UNLIKELY(failed & active))                                                             \
        report(machine, in, warp, failed & active);                                                \
      if (G_LIKELY(active == CB_FULL_WARP))                                                        \
        EACH_LANE row[first + lane] = results[lane];                                               \
      else                                                                                         \
        EACH_LANE {                                                                                \
          Cb##R old = row[first + lane], new = results[lane];                                      \
          row[first + lane] = active & cb_lane_bits[lane] ? new : old;                             \
        }                                                                                          \
    }                                                                                              \
  }

#define DEFINE_COMPARISON(name, T, symbol)                                                         \
  DEFINE_OPERATION(CB_VECTORIZED, EACH_LANE, TEST_##name##_##T, I32, T, T, (a symbol b) == sense, 0) \
  CB_VECTORIZED static void compare_##name##_##T(const CbGrid *grid, const CbInstruction *in,      \
                                                 CbMask *taken) {                                  \
    const Cb##T *lefts = ROW(T, in->a), *rights = ROW(T, in->b);                                   \
    const guint32 reversed = in->sense ? 0 : CB_FULL_WARP;                                         \
    CB_FOR_EACH_BIT (warp, grid->running.mask.warps) {                                             \
      const gsize first = (gsize)warp * CB_WARP_SIZE;                                              \
      guint32 holds = 0;                                                                           \
      EACH_LANE holds |= -(guint32)(lefts[first + lane] symbol rights[first + lane]) & cb_lane_bits[lane]; \
      cb_mask_set_warp(taken, warp, (holds ^ reversed) & grid->running.mask.lanes[warp]);          \
    }                                                                                              \
  }

// NOLINTBEGIN(bugprone-signed-char-misuse,misc-redundant-expression)
#define CB_OPERATION(...) DEFINE_OPERATION(CB_VECTORIZED, EACH_LANE, __VA_ARGS__)
#define CB_SLOW_OPERATION(...) DEFINE_OPERATION(, CB_FOR_EACH_BIT (lane, active), __VA_ARGS__)
#include "runtime/sim/code/cb-operations.def"
CB_COMPARISONS(DEFINE_COMPARISON)
// NOLINTEND(bugprone-signed-char-misuse,misc-redundant-expression)

void cb_lanes_compute(CbMachine *machine, const CbInstruction *in) {
  static void (*const operations[])(CbMachine *, const CbInstruction *) = {
#define CB_OPERATION(name, ...) run_##name,
#define CB_SLOW_OPERATION CB_OPERATION
#include "runtime/sim/code/cb-operations.def"
#define TEST(name, T, symbol) run_TEST_##name##_##T,
      CB_COMPARISONS(TEST)};
  operations[in->opcode](machine, in);
}
/* clang-format on */

void cb_lanes_compare(const CbGrid *grid, const CbInstruction *in, CbMask *taken) {
#define COMPARE(name, T, symbol) compare_##name##_##T,
  static void (*const comparisons[])(const CbGrid *, const CbInstruction *,
                                     CbMask *) = {CB_COMPARISONS(COMPARE)};
  comparisons[in->opcode - CB_FIRST_BRANCH](grid, in, taken);
}
