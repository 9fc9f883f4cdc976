/* One array of the Data panel, under its title. */
#pragma once

#include <adwaita.h>

#include "runtime/data/cb-array.h"
#include "runtime/engine/cb-report.h"

#define CB_TYPE_ARRAY_CARD (cb_array_card_get_type())
G_DECLARE_FINAL_TYPE(CbArrayCard, cb_array_card, CB, ARRAY_CARD, GtkBox)

typedef enum {
  CB_VIEW_AUTOMATIC,
  CB_VIEW_TABLE,
  CB_VIEW_HEAT_MAP,
  CB_VIEW_PLOT,
  CB_VIEW_PICTURE
} CbArrayView;

/* Adds the card of `shown` to `box`, or three for a failed comparison. They keep `report` alive. */
void cb_array_cards_add(GtkBox *box, CbReport *report, const CbShown *shown, CbArrayView view);
