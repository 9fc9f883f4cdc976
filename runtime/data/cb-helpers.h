/* The helpers of generated programs, compiled into cuBlocks too, so that a file means the same on
 * every engine. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "runtime/data/cb-array.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "codegen/print/helpers/code/data-types.c"

#include "codegen/print/helpers/code/data-fit.c"
#include "codegen/print/helpers/code/data-show.c"
#include "codegen/print/helpers/code/data-write.c"
/* NOLINTEND(bugprone-suspicious-include) */
#pragma GCC diagnostic pop

G_STATIC_ASSERT(cb_type_double == CB_TYPE_DOUBLE - CB_TYPE_BOOL);

static inline cb_array cb_array_for_helpers(const CbArray *array) {
  return (cb_array){array->elements, (int)(array->type->kind - CB_TYPE_BOOL), array->rows,
                    array->columns, array->channels};
}
