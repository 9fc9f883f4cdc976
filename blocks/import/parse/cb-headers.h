/* Decides what each #include gets. */
#pragma once

#include "blocks/import/parse/cb-unit.h"

/* Adds a stand-in for each header of C, C++ and CUDA that we know. */
void cb_headers_add_known(CbUnit *unit);

gboolean cb_headers_is_missing(const CbParseError *error);
/* If `error` is a missing header that the file may have, adds it for the next parse. */
gboolean cb_headers_supply(CbUnit *unit, const CbParseError *error);
void cb_headers_refuse(CbUnit *unit, const CbParseError *error);
