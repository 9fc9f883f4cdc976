/* What reading and writing a program agree on. */
#pragma once

#include "blocks/file/cb-program-file.h"

/* XML cannot hold control characters or bytes that are no UTF-8, and a string block can. Such a
 * byte is saved as the private-use character at this base plus its value. */
#define CB_ESCAPED_BYTE_BASE 0xF700

static const struct {
  const char *attribute;
  CbBlockFlags flag;
} cb_saved_flags[] = {
    {"disabled", CB_BLOCK_DISABLED},
    {"collapsed", CB_BLOCK_COLLAPSED},
    {"locked", CB_BLOCK_LOCKED},
};

/* The genus for an element that the language does not know, with a slot for all that it holds. */
const CbGenus *cb_unknown_genus(const xmlNode *element, gboolean in_stack);
/* Whether the attribute belongs to every block, and so to no field. */
gboolean cb_is_block_attribute(const char *name);
