/* The functions and constants of C and CUDA that a program may name. */
#pragma once

#include "blocks/language/cb-op.h"
#include "blocks/types/cb-value.h"

typedef enum {
#define CB_BUILTIN(id, ...) CB_BUILTIN_##id,
#include "blocks/language/cb-builtins.def"
#undef CB_BUILTIN
  CB_N_BUILTINS
} CbBuiltinId;

typedef enum {
  CB_GROUP_MATH,   /* no effect but its result */
  CB_GROUP_ATOMIC, /* its first argument points to what it changes */
  CB_GROUP_WARP,
  CB_GROUP_SYNC,
  CB_GROUP_LIBC,
  CB_GROUP_CUDA, /* the host operations, which each engine implements */
  CB_GROUP_TOOL, /* cuBlocks' own, which each engine implements too */
} CbBuiltinGroup;

typedef struct {
  CbBuiltinId id;
  const char *name;
  CbBuiltinGroup group;
  CbSide side;
  const char *signature; /* see cb-builtins.def */
} CbBuiltin;

const CbBuiltin *cb_builtin_get(CbBuiltinId id);
/* "sqrtf" finds sqrt too; a call's working type says which precision it has. NULL if unknown. */
const CbBuiltin *cb_builtin_find(const char *name);

/* NULL, stdout and stderr have the values 0, 1 and 2. */
typedef struct {
  const char *name;
  CbSide side;
  const char *header; /* that a C program needs for it, or NULL for CUDA's own */
  CbValue value;
} CbConstant;

const CbConstant *cb_constant_find(const char *name);
const CbConstant *cb_constants(guint *count);
