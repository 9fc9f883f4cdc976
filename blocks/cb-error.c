#include "blocks/cb-error.h"

G_DEFINE_QUARK(cb_error, cb_error)
