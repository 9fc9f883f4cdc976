/* What the table of built-in types needs from the interner. */
#pragma once

#include "blocks/types/cb-type.h"

/* Gives the members their offsets, and `type` its size and alignment, as a C compiler does. */
void cb_type_lay_out(CbType *type, CbMember *members, guint n_members);
