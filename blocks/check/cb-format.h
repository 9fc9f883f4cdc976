/* Reads the conversions of a printf format. */
#pragma once

#include "blocks/types/cb-type.h"

typedef struct {
  const char *start, *end; /* from its % to just past its letter */
  char letter;
  guint stars;        /* the int arguments that its width and precision take first */
  const CbType *type; /* of the argument that it takes; NULL for a conversion that we refuse */
} CbConversion;

/* Finds the first conversion in `format`, passing over %%. Go on from its `end`. */
gboolean cb_format_next(const char *format, CbConversion *conversion);
