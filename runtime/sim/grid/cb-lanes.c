/* Arithmetic for all the running threads: a loop over each warp, which compilers vectorize. */
#include "runtime/sim/code/cb-math.h"
#include "runtime/sim/machine/cb-fault.h"

#define VIEW(T, r) cb_rows_view(&grid->rows, r, sizeof(Cb##T))
#define WARP_OF(T, view)                                                                           \
  ((const Cb##T *)(view).lanes + ((gsize)warp * CB_WARP_SIZE & (view).spread))
#define EACH_LANE for (guint lane = 0; lane < CB_WARP_SIZE; lane++)

/* Where an operation's results go. */
typedef struct {
  gpointer lanes;
  const CbMask *mask;
  guint8 *flag;
  gboolean is_uniform;
} Destination;

static const CbMask one_warp = {.warps = 1, .lanes = {CB_FULL_WARP}};

CB_INLINE Destination find_destination(const CbGrid *grid, const CbInstruction *in, gsize size,
                                       gboolean varies) {
  const CbRows *rows = &grid->rows;
  gboolean reads_it = in->opcode == CB_OPCODE_FMA_F32 || in->opcode == CB_OPCODE_FMA_F64;
  gboolean is_replaced = cb_grid_is_united(grid) && !reads_it;
  guint8 *flag = cb_rows_flag(rows, in->d, size);
  if (is_replaced && !varies)
    return (Destination){cb_rows_spare(rows, in->d, size), &one_warp, flag, TRUE};
  if (!is_replaced && *flag)
    cb_rows_spread(rows, in->d, size);
  return (Destination){cb_rows_own(rows, in->d, size), &grid->running.mask, flag, FALSE};
}

static void report(CbMachine *machine, const CbInstruction *in, gboolean is_uniform, guint warp,
                   guint32 lanes) {
  CbMask failed = {0};
  cb_mask_set_warp(&failed, warp, lanes);
  if (is_uniform)
    failed = machine->grid->running.mask;
  if (cb_fault_is_due(machine, in))
    CB_FOR_EACH_THREAD (machine->lane, &failed)
      cb_fault_operation(machine, in);
}

/* clang-format off */
/* A result is kept aside until the faults are reported, as it may replace an operand. */
#define DEFINE_OPERATION(attributes, each_lane, name, R, A, B, value, fails)                       \
  attributes static void run_##name(CbMachine *machine, const CbInstruction *in) {                 \
    const CbGrid *grid = machine->grid;                                                            \
    const CbRowView left = VIEW(A, in->a), right = VIEW(B, in->b);                                 \
    const Destination to = find_destination(grid, in, sizeof(Cb##R), left.spread || right.spread); \
    G_GNUC_UNUSED const gint32 x = in->x, sense = in->sense;                                       \
    CB_FOR_EACH_BIT (warp, to.mask->warps) {                                                       \
      Cb##R results[CB_WARP_SIZE] = {0}, *row = (Cb##R *)to.lanes + (gsize)warp * CB_WARP_SIZE;    \
      guint32 active = to.mask->lanes[warp], failed = 0;                                           \
      each_lane {                                                                                  \
        G_GNUC_UNUSED Cb##A a = WARP_OF(A, left)[lane];                                            \
        G_GNUC_UNUSED Cb##B b = WARP_OF(B, right)[lane];                                           \
        G_GNUC_UNUSED Cb##R c = row[lane];                                                         \
        failed |= -(guint32)(fails) & cb_lane_bits[lane];                                          \
        results[lane] = (Cb##R)(value);                                                            \
      }                                                                                            \
      if (G_UNLIKELY(failed & active))                                                             \
        report(machine, in, to.is_uniform, warp, failed & active);                                 \
      if (G_LIKELY(active == CB_FULL_WARP))                                                        \
        EACH_LANE row[lane] = results[lane];                                                       \
      else                                                                                         \
        EACH_LANE {                                                                                \
          Cb##R old = row[lane], new = results[lane];                                              \
          row[lane] = active & cb_lane_bits[lane] ? new : old;                                     \
        }                                                                                          \
    }                                                                                              \
    *to.flag = to.is_uniform;                                                                      \
  }

#define DEFINE_COMPARISON(name, T, symbol)                                                         \
  DEFINE_OPERATION(CB_VECTORIZED, EACH_LANE, TEST_##name##_##T, I32, T, T,                         \
                   (a symbol b) == sense, 0)                                                       \
  CB_VECTORIZED static CbVerdict compare_##name##_##T(const CbGrid *grid, const CbInstruction *in, \
                                                      CbMask *restrict taken) {                    \
    const CbRowView left = VIEW(T, in->a), right = VIEW(T, in->b);                                 \
    const guint32 reversed = in->sense ? 0 : CB_FULL_WARP;                                         \
    guint32 warps = 0, staying = 0;                                                                \
    if (!left.spread && !right.spread)                                                             \
      return (*(const Cb##T *)left.lanes symbol *(const Cb##T *)right.lanes) == in->sense          \
                 ? CB_VERDICT_ALL : CB_VERDICT_NONE;                                               \
    CB_FOR_EACH_BIT (warp, grid->running.mask.warps) {                                             \
      guint32 active = grid->running.mask.lanes[warp], holds = 0;                                  \
      EACH_LANE holds |= -(guint32)(WARP_OF(T, left)[lane] symbol WARP_OF(T, right)[lane]) &       \
                         cb_lane_bits[lane];                                                       \
      taken->lanes[warp] = holds = (holds ^ reversed) & active;                                    \
      warps |= (guint32)(holds != 0) << warp;                                                      \
      staying |= holds ^ active;                                                                   \
    }                                                                                              \
    taken->warps = warps;                                                                          \
    return warps == 0 ? CB_VERDICT_NONE : staying == 0 ? CB_VERDICT_ALL : CB_VERDICT_SOME;         \
  }

// NOLINTBEGIN(bugprone-signed-char-misuse,misc-redundant-expression)
#define CB_OPERATION(...) DEFINE_OPERATION(CB_VECTORIZED, EACH_LANE, __VA_ARGS__)
#define CB_SLOW_OPERATION(...) DEFINE_OPERATION(, CB_FOR_EACH_BIT (lane, active), __VA_ARGS__)
#include "runtime/sim/code/cb-operations.def"
CB_COMPARISONS(DEFINE_COMPARISON)
// NOLINTEND(bugprone-signed-char-misuse,misc-redundant-expression)

const CbLaneOperation cb_lane_operations[CB_FIRST_BRANCH] = {
#define CB_OPERATION(name, ...) run_##name,
#define CB_SLOW_OPERATION CB_OPERATION
#include "runtime/sim/code/cb-operations.def"
#define TEST(name, T, symbol) run_TEST_##name##_##T,
    CB_COMPARISONS(TEST)};

#define COMPARE(name, T, symbol) compare_##name##_##T,
const CbLaneComparison cb_lane_comparisons[CB_FIRST_LOAD - CB_FIRST_BRANCH] = {CB_COMPARISONS(COMPARE)};
/* clang-format on */
