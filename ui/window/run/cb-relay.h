/* Carries what a run says from its worker to the window, which collects it a few times a second.
 * However fast a program prints, the relay stays small and the run never waits. */
#pragma once

#include "runtime/engine/cb-run.h"

typedef enum { CB_VOICE_OUT, CB_VOICE_ERR, CB_VOICE_NOTE } CbVoice;

typedef struct {
  CbVoice voice;
  GString *text; /* valid UTF-8 */
} CbUtterance;

/* All that has happened since the last collection. */
typedef struct {
  GArray *output; /* of CbUtterance */
  char *status;   /* for people; NULL if it has not changed */
  double fraction;
  char *question; /* ssh waits for cb_relay_answer(); or NULL */
  gboolean secret;
} CbNews;

typedef struct CbRelay CbRelay;

CbRelay *cb_relay_new(void);
void cb_relay_free(CbRelay *relay);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbRelay, cb_relay_free)
CbRunListener cb_relay_get_listener(CbRelay *relay);

/* Until the run has `ended`, half a character is held back for its other half. */
CbNews cb_relay_collect(CbRelay *relay, gboolean ended);
void cb_news_clear(CbNews *news);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CbNews, cb_news_clear)

/* NULL refuses this question and every later one. */
void cb_relay_answer(CbRelay *relay, const char *answer);
