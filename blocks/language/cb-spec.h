/* Turns the elements of a spec that the schema has passed into genera. */
#pragma once

#include "blocks/file/cb-xml.h"
#include "blocks/language/cb-genus.h"

CbGenus *cb_spec_read_genus(const xmlNode *element, const CbDrawer *drawer);
/* What the schema cannot say: that the names of slots in a teacher's genus lead somewhere. */
gboolean cb_spec_check_genus(const xmlNode *element, const CbGenus *genus, GError **error);
