/* What OpenCL C must be told, and CUDA works out by itself: the address space of every pointer, and
 * how device code reaches the variables that OpenCL has no globals for. */
#pragma once

#include "blocks/check/cb-diagnostic.h"
#include "codegen/print/names/cb-spelling.h"

typedef enum {
  CB_ADDRESS_UNKNOWN,
  CB_ADDRESS_PRIVATE,
  CB_ADDRESS_GLOBAL,
  CB_ADDRESS_LOCAL,
  CB_ADDRESS_CONSTANT,
  CB_ADDRESS_MIXED, /* which OpenCL 1.2 cannot express */
} CbAddressSpace;

/* "__global" and its kin. */
const char *cb_address_space_keyword(CbAddressSpace space);

typedef struct CbOpenclPlan CbOpenclPlan;

/* A kernel, or a device function for one choice of its pointer parameters' spaces. */
typedef struct {
  CbOpenclPlan *plan;
  const CbBlock *function;
  const char *name;
  /* Of pointer variables, and of the function for its result. Where pointers lead to pointers, all
   * but the last are private, and this is the space at the end. */
  GHashTable *spaces;
  GHashTable *callees; /* call → instance */
  GPtrArray *handed;   /* the lifted declarations that it, or a callee, uses */
  gboolean is_recursive;
} CbInstance;

CbOpenclPlan *cb_opencl_plan_new(const CbBlock *program, CbSpelling *spelling);
void cb_opencl_plan_free(CbOpenclPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbOpenclPlan, cb_opencl_plan_free)

/* Of CbInstance: all that the kernels reach, callees first. */
const GPtrArray *cb_opencl_plan_instances(const CbOpenclPlan *plan);
const CbInstance *cb_opencl_plan_kernel(const CbOpenclPlan *plan, const CbBlock *kernel);
gboolean cb_opencl_plan_has_dynamic_memory(const CbOpenclPlan *plan, const CbBlock *kernel);
/* Whether the host may hand this kernel parameter a pointer into the middle of a buffer. */
gboolean cb_opencl_plan_has_offset(const CbOpenclPlan *plan, const CbBlock *parameter);
gboolean cb_opencl_plan_has_native_vector(const CbOpenclPlan *plan, const CbType *type);
/* Where a variable itself lies. */
CbAddressSpace cb_opencl_plan_storage(const CbOpenclPlan *plan, const CbBlock *variable);
/* The lifted int that a call to assert or to a counting barrier works with, or NULL. */
const CbBlock *cb_opencl_plan_scratch(const CbOpenclPlan *plan, const CbBlock *call);

/* A lifted variable is a kernel's parameter, or is declared at a kernel's top, and is handed down
 * to the functions that use it. */
gboolean cb_declaration_is_lifted(const CbBlock *block);
/* Whether `declaration`'s name stands for a pointer to the variable here. */
gboolean cb_instance_points_to(const CbInstance *instance, const CbBlock *declaration);
