/* The neighbours of a set of knobs, and which to try next. */
#include "runtime/tune/cb-climb.h"

#include "blocks/check/cb-check.h"

/* A smaller gain than this is noise. */
#define LEAST_GAIN 1.015
#define MAX_OUTPUTS 128

#define NO_KNOB CB_N_KNOBS

/* Each doubles one knob and halves another, and is also tried the other way round. */
static const struct {
  CbKnob doubled, halved;
} moves[] = {
    {CB_KNOB_OUTPUTS_Y, NO_KNOB},
    {CB_KNOB_OUTPUTS_X, NO_KNOB},
    {CB_KNOB_DEPTH, NO_KNOB},
    {CB_KNOB_THREADS_Y, NO_KNOB},
    {CB_KNOB_THREADS_X, NO_KNOB},
    {CB_KNOB_BLOCKS, NO_KNOB},
    {CB_KNOB_THREADS_X, CB_KNOB_THREADS_Y},
    {CB_KNOB_OUTPUTS_Y, CB_KNOB_THREADS_Y},
    {CB_KNOB_OUTPUTS_X, CB_KNOB_THREADS_X},
    {CB_KNOB_OUTPUTS_X, CB_KNOB_OUTPUTS_Y},
    {CB_KNOB_THREADS_Z, NO_KNOB},
    {CB_KNOB_OUTPUTS_Z, NO_KNOB},
    {CB_KNOB_UNROLL, NO_KNOB},
};

#define N_MOVES (2 * G_N_ELEMENTS(moves))

CbClimb *cb_climb_new(const CbKnobs *start, double ms) {
  CbClimb *climb = g_new(CbClimb, 1);
  *climb = (CbClimb){*start, *start, ms, 0, g_array_new(FALSE, FALSE, sizeof(CbKnobs))};
  g_array_append_val(climb->tried, *start);
  return climb;
}

void cb_climb_free(CbClimb *climb) {
  g_array_unref(climb->tried);
  g_free(climb);
}

static gboolean turn(CbKnobs *knobs, CbKnob knob, gboolean up) {
  if (knob == NO_KNOB)
    return TRUE;
  knobs->values[knob] = up ? knobs->values[knob] * 2 : knobs->values[knob] / 2;
  return knobs->values[knob] > 0;
}

static int product(const int *values) { return values[0] * MAX(values[1], 1) * MAX(values[2], 1); }

static gboolean is_sensible(const CbKnobs *knobs) {
  int threads = product(&knobs->values[CB_KNOB_THREADS_X]), unroll = knobs->values[CB_KNOB_UNROLL];
  return threads >= CB_WARP_SIZE && threads <= CB_MAX_THREADS &&
         product(&knobs->values[CB_KNOB_OUTPUTS_X]) <= MAX_OUTPUTS && unroll != 1 && unroll <= 32;
}

static gboolean was_tried(const CbClimb *climb) {
  for (guint i = 0; i < climb->tried->len; i++) {
    if (memcmp(&g_array_index(climb->tried, CbKnobs, i), &climb->trial, sizeof(CbKnobs)) == 0)
      return TRUE;
  }
  return FALSE;
}

gboolean cb_climb_propose(CbClimb *climb) {
  for (guint skipped = 0; skipped < N_MOVES; skipped++) {
    guint move = climb->move / 2;
    gboolean forwards = climb->move % 2 == 0;
    climb->trial = climb->best;
    if (turn(&climb->trial, moves[move].doubled, forwards) &&
        turn(&climb->trial, moves[move].halved, !forwards) && is_sensible(&climb->trial) &&
        !was_tried(climb))
      return TRUE;
    climb->move = (climb->move + 1) % N_MOVES;
  }
  climb->trial = climb->best;
  return FALSE;
}

/* A move that helped is simply proposed again, from the new best. */
void cb_climb_record(CbClimb *climb, double ms) {
  g_array_append_val(climb->tried, climb->trial);
  if (ms * LEAST_GAIN < climb->best_ms) {
    climb->best = climb->trial;
    climb->best_ms = ms;
  }
}
