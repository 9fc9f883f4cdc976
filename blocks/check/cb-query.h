/* Questions about a checked tree. */
#pragma once

#include "blocks/tree/cb-block.h"

/* The value of a constant expression, or of a setting, enumerator or constant declaration. */
gboolean cb_block_evaluate(const CbBlock *block, CbValue *value);
gboolean cb_block_evaluate_integer(const CbBlock *block, gint64 *value);

/* The declaration that an lvalue or pointer starts from: `a` in `&a[i].x` or `a + 1`; or NULL. */
CbBlock *cb_block_root(const CbBlock *value);
/* The memory that an array or pointer value leads into, as far as declarations tell. The host's
 * variables give CB_SPACE_HOST, and a thread's CB_SPACE_LOCAL. */
CbSpace cb_block_memory(const CbBlock *value);
/* The same for the memory that a variable, element or member is itself in. */
CbSpace cb_block_storage(const CbBlock *place);
/* The number of elements of an array along `axis`, or in all for -1, if it is a constant. */
gboolean cb_block_constant_length(const CbBlock *array, int axis, gint64 *length);
/* Whether that number is known at all, if only when the program runs. */
gboolean cb_block_has_length(const CbBlock *array, int axis);
/* The block that gives the extent of array `value` along `axis`; NULL or a hole if none does. */
CbBlock *cb_block_extent(const CbBlock *value, guint axis);
/* Whether evaluating it may change anything. */
gboolean cb_block_has_effects(const CbBlock *value);

/* Thread and block indices are int in blocks and unsigned in CUDA. Whether that could change what
 * the code around this thread block means. */
gboolean cb_block_sign_matters(const CbBlock *thread);

/* The declarations that a block at `position` could name, nearest first: variables, arrays,
 * parameters, settings, enumerators, functions and kernels. Needs no check. */
GPtrArray *cb_position_visible(CbPosition position);
/* The blocks that name `declaration`. The caller frees the array. */
GPtrArray *cb_block_uses(const CbBlock *declaration);
