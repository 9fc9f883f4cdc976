/* One example in the gallery: its picture, its words and its level. */
#pragma once

#include <adwaita.h>

#include "runtime/engine/cb-examples.h"

#define CB_N_LEVELS 3

#define CB_TYPE_EXAMPLE_CARD (cb_example_card_get_type())
G_DECLARE_FINAL_TYPE(CbExampleCard, cb_example_card, CB, EXAMPLE_CARD, GtkFlowBoxChild)

GtkWidget *cb_example_card_new(const CbExample *example);
/* A level of 0 is any. */
gboolean cb_example_card_matches(CbExampleCard *self, const char *words, guint level);
/* From 1. */
const char *cb_level_label(guint level);
