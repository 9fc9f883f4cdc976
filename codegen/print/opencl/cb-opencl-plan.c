/* Orders and names the instances that the kernels reach, and finds what each must be handed. */
#include "codegen/print/opencl/cb-opencl-plan.h"

#include "blocks/tree/cb-walk.h"
#include "codegen/print/opencl/cb-address-space.h"
#include "codegen/print/opencl/cb-offsets.h"

/* Every device takes eight __constant arguments; one is left for the program's own constants. */
#define MAX_CONSTANT_ARGUMENTS 7

struct CbOpenclPlan {
  CbSpelling *spelling;
  CbInstanceSet *set;
  GPtrArray *instances;
  GHashTable *kernels;   /* block → instance */
  GHashTable *offset;    /* the declarations from cb_find_offset_pointers() */
  GHashTable *constants; /* the declarations that get constant memory */
  GHashTable *lifted;    /* the declarations that have their names */
  GHashTable *plain;     /* the vector types that must be structs */
  CbBlock *scratch;      /* globals that hold the next two */
  const CbBlock *failed, *votes;
};

gboolean cb_declaration_is_lifted(const CbBlock *block) {
  if (!cb_block_is(block, CB_OP_DECLARE))
    return FALSE;
  CbSpace space = cb_block_space(block);
  if (space == CB_SPACE_SHARED)
    return !cb_block_is(block->parent, CB_OP_KERNEL);
  return space != CB_SPACE_LOCAL && space != CB_SPACE_STATIC;
}

gboolean cb_instance_points_to(const CbInstance *instance, const CbBlock *declaration) {
  return cb_declaration_is_lifted(declaration) && declaration->type->kind != CB_TYPE_ARRAY &&
         !(cb_block_space(declaration) == CB_SPACE_SHARED &&
           cb_block_is(instance->function, CB_OP_KERNEL));
}

CbAddressSpace cb_opencl_plan_storage(const CbOpenclPlan *plan, const CbBlock *variable) {
  CbSpace space = cb_block_is(variable, CB_OP_DECLARE) ? cb_block_space(variable) : CB_SPACE_LOCAL;
  if (space == CB_SPACE_SHARED || space == CB_SPACE_DYNAMIC)
    return CB_ADDRESS_LOCAL;
  if (space == CB_SPACE_LOCAL || space == CB_SPACE_STATIC)
    return cb_block_is(variable->parent, CB_OP_GLOBALS) ? CB_ADDRESS_CONSTANT : CB_ADDRESS_PRIVATE;
  return g_hash_table_contains(plan->constants, variable) ? CB_ADDRESS_CONSTANT : CB_ADDRESS_GLOBAL;
}

const CbBlock *cb_opencl_plan_scratch(const CbOpenclPlan *plan, const CbBlock *call) {
  switch (call->builtin != NULL ? call->builtin->id : CB_N_BUILTINS) {
  case CB_BUILTIN_ASSERT:
    return plan->failed;
  case CB_BUILTIN_SYNC_THREADS_COUNT:
  case CB_BUILTIN_SYNC_THREADS_AND:
  case CB_BUILTIN_SYNC_THREADS_OR:
    return plan->votes;
  default:
    return NULL;
  }
}

static const CbBlock *add_scratch(CbOpenclPlan *plan, const char *space, const char *name) {
  CbBlock *variable = cb_block_new_named("declare");
  cb_block_set_text(variable, CB_ROLE_SPACE, space);
  cb_block_set_text(variable, CB_ROLE_NAME, name);
  variable->id = 0;
  variable->type = cb_type_basic(CB_TYPE_INT);
  variable->flags |= CB_BLOCK_LIBRARY;
  cb_block_append(plan->scratch, CB_ROLE_BODY, variable);
  g_hash_table_add(plan->lifted, variable);
  return variable;
}

static void choose_constants(CbOpenclPlan *plan, const CbBlock *program) {
  g_autoptr(GPtrArray) variables = cb_program_list(program, CB_OP_DECLARE);
  for (guint i = 0; i < variables->len; i++) {
    if (cb_block_space(variables->pdata[i]) == CB_SPACE_CONSTANT &&
        g_hash_table_size(plan->constants) < MAX_CONSTANT_ARGUMENTS)
      g_hash_table_add(plan->constants, variables->pdata[i]);
  }
}

static void hand(CbOpenclPlan *plan, CbInstance *instance, const CbBlock *variable) {
  if (variable == NULL || !cb_declaration_is_lifted(variable))
    return;
  if (!g_ptr_array_find(instance->handed, variable, NULL))
    g_ptr_array_add(instance->handed, (CbBlock *)variable);
  if (g_hash_table_add(plan->lifted, (CbBlock *)variable))
    cb_spelling_make_unique(plan->spelling, variable);
}

/* A part of one of OpenCL's own vectors has no address, and is not reached by an arrow. */
static void note_vector_part(CbOpenclPlan *plan, const CbBlock *member) {
  const CbType *whole = cb_block_child(member, CB_ROLE_VALUE)->type;
  if (cb_type_is_indexable(whole))
    g_hash_table_add(plan->plain, (CbType *)whole->target->canonical);
  else if (cb_block_is(member->parent, CB_OP_ADDRESS))
    g_hash_table_add(plan->plain, (CbType *)whole->canonical);
}

static void reach(CbOpenclPlan *plan, CbInstance *instance) {
  if (instance->handed != NULL) {
    instance->is_recursive |= !g_ptr_array_find(plan->instances, instance, NULL);
    return;
  }
  instance->handed = g_ptr_array_new();
  CB_WALK (walk, instance->function) {
    CbInstance *callee = g_hash_table_lookup(instance->callees, walk.block);
    if (callee != NULL)
      reach(plan, callee);
    for (guint i = 0; callee != NULL && i < callee->handed->len; i++)
      hand(plan, instance, callee->handed->pdata[i]);
    hand(plan, instance, walk.block->declaration);
    hand(plan, instance, cb_opencl_plan_scratch(plan, walk.block));
    if (cb_block_is(walk.block, CB_OP_MEMBER))
      note_vector_part(plan, walk.block);
  }
  g_ptr_array_add(plan->instances, instance);
}

/* sum_global and sum_local, for two instances of sum. */
static const char *invent_name(CbOpenclPlan *plan, const CbInstance *instance) {
  g_autoptr(GString) name = g_string_new(cb_spelling_of(plan->spelling, instance->function));
  CB_FOR_EACH (parameter, cb_block_slot(instance->function, CB_ROLE_PARAMETERS)) {
    CbAddressSpace space = cb_instance_space_in(instance, parameter);
    if (space != CB_ADDRESS_UNKNOWN)
      g_string_append(name, cb_address_space_keyword(space) + 1);
  }
  return cb_spelling_invent(plan->spelling, name->str);
}

static void name_instances(CbOpenclPlan *plan) {
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) repeated = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < plan->instances->len; i++) {
    CbBlock *function = (CbBlock *)((CbInstance *)plan->instances->pdata[i])->function;
    if (!g_hash_table_add(seen, function))
      g_hash_table_add(repeated, function);
  }
  for (guint i = 0; i < plan->instances->len; i++) {
    CbInstance *instance = plan->instances->pdata[i];
    instance->name = g_hash_table_contains(repeated, instance->function)
                         ? invent_name(plan, instance)
                         : cb_spelling_of(plan->spelling, instance->function);
  }
}

CbOpenclPlan *cb_opencl_plan_new(const CbBlock *program, CbSpelling *spelling) {
  CbOpenclPlan *plan = g_new(CbOpenclPlan, 1);
  *plan = (CbOpenclPlan){.spelling = spelling,
                         .set = cb_instance_set_new(),
                         .instances = g_ptr_array_new(),
                         .kernels = g_hash_table_new(NULL, NULL),
                         .offset = cb_find_offset_pointers(program),
                         .constants = g_hash_table_new(NULL, NULL),
                         .lifted = g_hash_table_new(NULL, NULL),
                         .plain = g_hash_table_new(NULL, NULL),
                         .scratch = cb_block_new_named("globals")};
  plan->failed = add_scratch(plan, "symbol", "cb_failed");
  plan->votes = add_scratch(plan, "shared", "cb_votes");
  choose_constants(plan, program);
  g_autoptr(GPtrArray) kernels = cb_program_list(program, CB_OP_KERNEL);
  for (guint i = 0; i < kernels->len; i++) {
    CbInstance *instance = cb_instance_set_add_kernel(plan->set, plan, kernels->pdata[i]);
    g_hash_table_insert(plan->kernels, kernels->pdata[i], instance);
    reach(plan, instance);
  }
  name_instances(plan);
  return plan;
}

void cb_opencl_plan_free(CbOpenclPlan *plan) {
  g_hash_table_unref(plan->set);
  g_ptr_array_unref(plan->instances);
  g_hash_table_unref(plan->kernels);
  g_hash_table_unref(plan->offset);
  g_hash_table_unref(plan->constants);
  g_hash_table_unref(plan->lifted);
  g_hash_table_unref(plan->plain);
  cb_block_free(plan->scratch);
  g_free(plan);
}

const GPtrArray *cb_opencl_plan_instances(const CbOpenclPlan *plan) { return plan->instances; }

const CbInstance *cb_opencl_plan_kernel(const CbOpenclPlan *plan, const CbBlock *kernel) {
  return g_hash_table_lookup(plan->kernels, kernel);
}

gboolean cb_opencl_plan_has_dynamic_memory(const CbOpenclPlan *plan, const CbBlock *kernel) {
  const CbInstance *instance = cb_opencl_plan_kernel(plan, kernel);
  for (guint i = 0; instance != NULL && i < instance->handed->len; i++) {
    if (cb_block_space(instance->handed->pdata[i]) == CB_SPACE_DYNAMIC)
      return TRUE;
  }
  return FALSE;
}

gboolean cb_opencl_plan_has_offset(const CbOpenclPlan *plan, const CbBlock *parameter) {
  return g_hash_table_contains(plan->offset, parameter);
}

/* OpenCL aligns a vector to its size, and pads three parts to four. */
gboolean cb_opencl_plan_has_native_vector(const CbOpenclPlan *plan, const CbType *type) {
  return type->is_vector && type->n_members > 1 && type->align == type->size &&
         !g_hash_table_contains(plan->plain, type->canonical);
}
