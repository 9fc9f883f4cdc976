/* Infers where pointers lead. */
#pragma once

#include "codegen/print/opencl/cb-opencl-plan.h"

/* Holds the instances made so far. */
typedef GHashTable CbInstanceSet;

CbInstanceSet *cb_instance_set_new(void);
/* The kernel's instance, with those of all that it calls. The set owns them. */
CbInstance *cb_instance_set_add_kernel(CbInstanceSet *set, CbOpenclPlan *plan,
                                       const CbBlock *kernel);

/* NULL for a call that names no function of the program's, or lies CB_MAX_DEPTH calls deep. */
const CbInstance *cb_instance_callee(const CbInstance *instance, const CbBlock *call);
/* The space that a declaration's pointers lead into; unknown if it holds none. */
CbAddressSpace cb_instance_space_in(const CbInstance *instance, const CbBlock *declaration);
/* The space that a pointer or an array leads into. */
CbAddressSpace cb_instance_space_of(const CbInstance *instance, const CbBlock *value);

/* Whether it is a pointer, or an array of them. */
static inline gboolean cb_type_holds_pointers(const CbType *type) {
  return cb_type_element(type)->kind == CB_TYPE_POINTER;
}

static inline gboolean cb_type_points_to_pointers(const CbType *type) {
  return cb_type_is_indexable(type) && cb_type_holds_pointers(type->target);
}
