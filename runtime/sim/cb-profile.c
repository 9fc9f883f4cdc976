/* Names the counts, weighs them, and turns them into advice. */
#include "runtime/sim/cb-profile.h"

#include <glib/gi18n.h>

/* A sector crosses the chip, and a wavefront stays in the multiprocessor. */
#define SECTOR_WEIGHT 4
#define WAVEFRONT_WEIGHT 1
#define EXECUTION_WEIGHT 0.5
/* Less waste than this, such as at the edges of an array, is not worth a student's attention. */
#define NOTABLE_WASTE 0.4
#define NOTABLE_DIVERGENCE 0.25
#define MANY_ATOMICS 10000

const char *cb_count_name(CbCount count) {
#define CB_COUNT_NAME(id, name) name,
  static const char *const names[] = {CB_COUNTS(CB_COUNT_NAME)};
  return names[count];
}

const CbBlockProfile *cb_profile_find(const CbProfile *profile, CbBlockId block) {
  for (guint i = 0; i < profile->len; i++)
    if (g_array_index(profile, CbBlockProfile, i).block == block)
      return &g_array_index(profile, CbBlockProfile, i);
  return NULL;
}

static double sum(const CbBlockProfile *profile, CbCount a, CbCount b) {
  return (double)profile->counts[a] + (double)profile->counts[b];
}

static double sectors(const CbBlockProfile *profile) {
  return sum(profile, CB_COUNT_GLOBAL_LOAD_SECTORS, CB_COUNT_GLOBAL_STORE_SECTORS);
}

static double wavefronts(const CbBlockProfile *profile) {
  return sum(profile, CB_COUNT_SHARED_LOAD_WAVEFRONTS, CB_COUNT_SHARED_STORE_WAVEFRONTS);
}

double cb_block_profile_cost(const CbBlockProfile *profile) {
  const guint64 *counts = profile->counts;
  return SECTOR_WEIGHT * (sectors(profile) + (double)counts[CB_COUNT_GLOBAL_ATOMICS]) +
         WAVEFRONT_WEIGHT * (wavefronts(profile) + (double)counts[CB_COUNT_SHARED_ATOMICS]) +
         EXECUTION_WEIGHT * (sum(profile, CB_COUNT_WARP_EXECUTIONS, CB_COUNT_DIVERGENT_BRANCHES) +
                             (double)counts[CB_COUNT_FLOPS] / CB_WARP_SIZE);
}

/* In elements, if most neighbouring lanes have the same distance; otherwise 0. */
static gint64 common_stride(const CbWarpSample *sample) {
  guint32 pairs = sample->active & sample->active >> 1;
  if (pairs == 0)
    return 0;
  guint first = (guint)g_bit_nth_lsf(pairs, -1), agreeing = 0;
  gint32 step = (gint32)(sample->offsets[first + 1] - sample->offsets[first]);
  for (guint lane = first; lane + 1 < CB_WARP_SIZE; lane++)
    agreeing +=
        (pairs >> lane & 1) && (gint32)(sample->offsets[lane + 1] - sample->offsets[lane]) == step;
  gint64 size = (gint64)sample->type->size;
  return 2 * agreeing > (guint)__builtin_popcount(pairs) && step % size == 0 ? ABS(step / size) : 0;
}

/* "7/8" where that is exact, else "83%". */
static char *describe_share(double share) {
  for (guint whole = 2; whole <= CB_SECTOR_BYTES; whole *= 2)
    if (share * whole == (guint)(share * whole))
      return g_strdup_printf("%u/%u", (guint)(share * whole), whole);
  return g_strdup_printf("%.0f%%", share * 100);
}

static char *advise_on_sectors(const CbWarpSample *sample, double waste) {
  g_autofree char *share = describe_share(waste);
  gint64 stride = common_stride(sample);
  if (stride == 1 && sample->bytes < sample->type->size)
    return g_strdup_printf(
        _("Each thread moves its %s of %s piece by piece, so %s of each request is wasted. Keep each member in an array of its own."),
        sample->type->name, sample->array, share);
  if (stride <= 1)
    return g_strdup_printf(
        _("The threads of a warp use scattered parts of %s, so %s of the memory traffic is wasted: memory moves in sectors of 32 bytes. Let neighbouring threads use neighbouring elements."),
        sample->array, share);
  return g_strdup_printf(
      sample->store
          ? _("Neighbouring threads write elements of %s that are %ld apart, so %s of the memory traffic is wasted: memory moves in sectors of 32 bytes. Let the thread's x index pick the column, or pass the data through a shared tile.")
          : _("Neighbouring threads read elements of %s that are %ld apart, so %s of the memory traffic is wasted: memory moves in sectors of 32 bytes. Let the thread's x index pick the column, or pass the data through a shared tile."),
      sample->array, stride, share);
}

static char *advise_on_banks(const CbWarpSample *sample) {
  guint turns = sample->cost / sample->ideal;
  gint64 stride = common_stride(sample);
  if (stride <= 1)
    return g_strdup_printf(
        _("Up to %u threads of a warp want different words of %s from one bank, and must take turns. Let neighbouring threads use neighbouring elements."),
        MAX(turns, 2), sample->array);
  return g_strdup_printf(
      _("Neighbouring threads use elements of %s that are %ld apart, so up to %u of them meet in one of the 32 banks and must take turns. Make the distance odd: add one element of padding to each row."),
      sample->array, stride, MAX(turns, 2));
}

char *cb_block_profile_advice(const CbBlockProfile *profile) {
  const guint64 *counts = profile->counts;
  const CbWarpSample *sample = &profile->sample;
  double wasted =
      sectors(profile) - sum(profile, CB_COUNT_GLOBAL_LOAD_IDEAL, CB_COUNT_GLOBAL_STORE_IDEAL);
  if (!sample->shared && wasted > NOTABLE_WASTE * sectors(profile))
    return advise_on_sectors(sample, wasted / sectors(profile));
  if (sample->shared &&
      (double)counts[CB_COUNT_BANK_CONFLICTS] > NOTABLE_WASTE * wavefronts(profile))
    return advise_on_banks(sample);
  if ((double)counts[CB_COUNT_DIVERGENT_BRANCHES] >
      NOTABLE_DIVERGENCE * (double)counts[CB_COUNT_BRANCHES])
    return g_strdup_printf(
        _("The threads of a warp disagree on this condition %.0f%% of the time, and then some sit idle while the others work. Give neighbouring threads the same kind of work."),
        100.0 * (double)counts[CB_COUNT_DIVERGENT_BRANCHES] / (double)counts[CB_COUNT_BRANCHES]);
  if (counts[CB_COUNT_GLOBAL_ATOMICS] >= MANY_ATOMICS)
    return g_strdup_printf(
        _("These %lu atomics go to global memory, where those on one element must take turns. Let each block combine its values in shared memory first."),
        counts[CB_COUNT_GLOBAL_ATOMICS]);
  return NULL;
}
