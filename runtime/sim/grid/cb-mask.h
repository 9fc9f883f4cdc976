/* Sets of the threads of one block, and the means to loop over them quickly. */
#pragma once

#include "blocks/check/cb-check.h"

#define CB_MAX_WARPS (CB_MAX_THREADS / CB_WARP_SIZE)
#define CB_FULL_WARP G_MAXUINT32

/* Loops over lanes are many times faster with the wider vectors of newer processors, so they are
 * built for each kind, and the loader picks one. Octets gain nothing from the widest. A sanitizer
 * runs no vector code, and would take minutes over all the copies. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define CB_VECTORIZED __attribute__((target_clones("default", "arch=x86-64-v3", "arch=x86-64-v4")))
#define CB_OCTET_VECTORIZED __attribute__((target_clones("default", "arch=x86-64-v3")))
#else
#define CB_VECTORIZED
#define CB_OCTET_VECTORIZED
#endif
#ifdef __SANITIZE_ADDRESS__
#define CB_INLINE static G_GNUC_UNUSED
#else
#define CB_INLINE static inline __attribute__((always_inline))
#endif

typedef struct {
  guint32 warps;               /* a bit for each that has a thread in the set */
  guint32 lanes[CB_MAX_WARPS]; /* a bit for each thread */
} CbMask;

/* CB_FOR_EACH_BIT (warp, mask->warps) { ... } */
#define CB_FOR_EACH_BIT(bit, bits)                                                                 \
  for (guint32 bit, bit##_left = (bits);                                                           \
       bit##_left != 0 && ((bit) = (guint32)__builtin_ctz(bit##_left), TRUE);                      \
       bit##_left &= bit##_left - 1)

/* Sets `thread` to each member in turn. `break` does not leave it. */
#define CB_FOR_EACH_THREAD(thread, mask)                                                           \
  CB_FOR_EACH_BIT (warp_, (mask)->warps)                                                           \
    CB_FOR_EACH_BIT (lane_, (mask)->lanes[warp_])                                                  \
      if ((thread) = warp_ * CB_WARP_SIZE + lane_, TRUE)

static inline void cb_mask_set_warp(CbMask *mask, guint warp, guint32 lanes) {
  mask->lanes[warp] = lanes;
  mask->warps = (mask->warps & ~(1U << warp)) | (guint32)(lanes != 0) << warp;
}

/* These two look only at the warps that their second set has. */
static inline void cb_mask_add(CbMask *mask, const CbMask *more) {
  CB_FOR_EACH_BIT (warp, more->warps)
    mask->lanes[warp] |= more->lanes[warp];
  mask->warps |= more->warps;
}

static inline void cb_mask_remove(CbMask *mask, const CbMask *less) {
  guint32 emptied = 0;
  CB_FOR_EACH_BIT (warp, less->warps)
    emptied |= (guint32)((mask->lanes[warp] &= ~less->lanes[warp]) == 0) << warp;
  mask->warps &= ~emptied;
}

static inline gboolean cb_mask_has(const CbMask *mask, guint thread) {
  return (mask->lanes[thread / CB_WARP_SIZE] >> thread % CB_WARP_SIZE & 1) != 0;
}

/* Of a set that is not empty. */
static inline guint cb_mask_first(const CbMask *mask) {
  guint warp = (guint)__builtin_ctz(mask->warps);
  return warp * CB_WARP_SIZE + (guint)__builtin_ctz(mask->lanes[warp]);
}

static inline guint cb_mask_count(const CbMask *mask) {
  guint count = 0;
  CB_FOR_EACH_BIT (warp, mask->warps)
    count += (guint)__builtin_popcount(mask->lanes[warp]);
  return count;
}

/* A table, because vectors load it faster than they shift by a lane's number. */
#define CB_BITS4(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)
static const guint32 cb_lane_bits[CB_WARP_SIZE] = {CB_BITS4(0),  CB_BITS4(4),  CB_BITS4(8),
                                                   CB_BITS4(12), CB_BITS4(16), CB_BITS4(20),
                                                   CB_BITS4(24), CB_BITS4(28)};
