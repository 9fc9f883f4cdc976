/* The options that say where a program runs, for each command that runs one. */
#pragma once

#include "runtime/engine/cb-run.h"

typedef struct {
  char *engine, *compiler, *server, *launcher;
  int device, seconds;
} CbEngineChoice;

void cb_engine_choice_clear(CbEngineChoice *choice);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbEngineChoice, cb_engine_choice_clear)

/* Adds --on, --device, --compiler, --remote, --launcher and --time-limit. */
void cb_engine_choice_add_options(CbEngineChoice *choice, GOptionContext *context);
/* Fills in `options`, which borrows from `choice`; or prints what is wrong. */
gboolean cb_engine_choice_apply(const CbEngineChoice *choice, CbRunOptions *options);
