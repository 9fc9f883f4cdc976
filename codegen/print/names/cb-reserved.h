/* The names that a language, its headers or generated code have taken. */
#pragma once

#include "codegen/print/cb-dialect.h"

typedef enum {
  CB_RESERVED_NOWHERE,
  CB_RESERVED_AT_FILE_SCOPE, /* a local variable may hide it */
  CB_RESERVED_EVERYWHERE,
} CbReserved;

/* Of an ASCII name. One that starts with a letter and ends with an underscore is always free. */
CbReserved cb_name_reserved(const char *name, CbDialect dialect);
gboolean cb_name_is_opencl_macro(const char *name);
