/* Seeded random programs of loop nests, as formulas. Each prints all that it computes. */
#pragma once

#include <glib.h>

typedef enum {
  CB_NESTS_PLACED, /* parallel loops, with random optimisation blocks */
  CB_NESTS_SERIAL, /* plain loops, many of which have dependences */
} CbNestKind;

char *cb_random_nests(guint32 seed, CbNestKind kind);
