/* A program's array of numbers, as it is loaded, saved or shown. */
#pragma once

#include "blocks/types/cb-type.h"

typedef struct {
  gpointer elements;
  const CbType *type;            /* of an element */
  gsize rows, columns, channels; /* those that it lacks are 0 */
} CbArray;

/* From the arguments of a built-in, with no elements yet. FALSE if they describe no array. */
gboolean cb_array_describe(CbArray *array, gint64 type, gsize rows, gsize columns, gsize channels);
gsize cb_array_count(const CbArray *array);
gsize cb_array_size(const CbArray *array);
double cb_array_value(const CbArray *array, gsize index);
/* "[3][4]" */
char *cb_array_describe_shape(const CbArray *array);
/* Exact, in C's locale. */
char *cb_array_format(const CbArray *array, gsize index);

/* An array for the Data panel. */
typedef struct {
  char *title;
  CbArray actual;
  CbArray expected;          /* of a failed comparison; otherwise it has no elements */
  double absolute, relative; /* that comparison's tolerances */
  guint origin;              /* CbOrigin flags, from the simulator */
  gboolean has_unwritten;    /* the simulator found an element with no value */
  gsize first_unwritten;
} CbShown;

void cb_shown_free(CbShown *shown);
/* Whether the comparison failed on this element. */
gboolean cb_shown_differs(const CbShown *shown, gsize index);
