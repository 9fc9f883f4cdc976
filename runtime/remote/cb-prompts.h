/* Relays ssh's questions, for a password or about a host key, to a run's listener. */
#pragma once

#include "runtime/engine/cb-engine.h"

typedef struct {
  const CbRun *run;
  int questions, answers;
  GStrv environment; /* for ssh */
} CbPrompts;

/* `folder` must be ours alone. */
CbPrompts *cb_prompts_new(const CbRun *run, const char *folder, GError **error);
void cb_prompts_free(CbPrompts *prompts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbPrompts, cb_prompts_free)

/* Call it, with the CbPrompts, when `questions` can be read. */
void cb_prompts_answer(gpointer data);
