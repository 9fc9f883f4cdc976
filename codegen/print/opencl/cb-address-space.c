/* A pointer variable has the space of whatever is assigned to it, anywhere in its function. Each
 * function is gone over until nothing changes, once for each way in which it is called. */
#include "codegen/print/opencl/cb-address-space.h"

#include "blocks/tree/cb-walk.h"
#include "codegen/print/syntax/cb-printer.h"

typedef struct {
  CbInstanceSet *set;
  CbInstance *instance;
  guint depth; /* of calls */
  gboolean changed;
} Inference;

const char *cb_address_space_keyword(CbAddressSpace space) {
  static const char *const keywords[] = {"__global", "__private",  "__global",
                                         "__local",  "__constant", CB_GAP};
  return keywords[space];
}

static void instance_free(void *data) {
  CbInstance *instance = data;
  g_hash_table_unref(instance->spaces);
  g_hash_table_unref(instance->callees);
  g_clear_pointer(&instance->handed, g_ptr_array_unref);
  g_free(instance);
}

CbInstanceSet *cb_instance_set_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, instance_free);
}

const CbInstance *cb_instance_callee(const CbInstance *instance, const CbBlock *call) {
  return g_hash_table_lookup(instance->callees, call);
}

static CbAddressSpace known_space(const CbInstance *instance, const CbBlock *declaration) {
  return GPOINTER_TO_INT(g_hash_table_lookup(instance->spaces, declaration));
}

static CbAddressSpace join(CbAddressSpace a, CbAddressSpace b) {
  if (a == CB_ADDRESS_UNKNOWN || b == CB_ADDRESS_UNKNOWN)
    return MAX(a, b);
  return a == b ? a : CB_ADDRESS_MIXED;
}

/* The part of a pointer expression that it is derived from, or NULL. */
static const CbBlock *source_of(const CbBlock *value) {
  const CbBlock *left = cb_block_child(value, CB_ROLE_LEFT);
  const CbSlot *arguments = cb_block_slot(value, CB_ROLE_ARGUMENTS);
  switch (cb_block_op(value)) {
  case CB_OP_CAST:
    return cb_type_is_indexable(cb_block_child(value, CB_ROLE_VALUE)->type)
               ? cb_block_child(value, CB_ROLE_VALUE)
               : NULL;
  case CB_OP_ADDRESS:
  case CB_OP_DEREFERENCE:
  case CB_OP_INDEX:
  case CB_OP_MEMBER:
    return cb_block_child(value, CB_ROLE_VALUE);
  case CB_OP_ASSIGN:
  case CB_OP_INCREMENT:
    return cb_block_child(value, CB_ROLE_TARGET);
  case CB_OP_BINARY:
    return cb_type_is_indexable(left->type) ? left : cb_block_child(value, CB_ROLE_RIGHT);
  case CB_OP_CALL: /* memcpy and memset */
    return value->builtin != NULL && arguments->count > 0 ? arguments->blocks[0] : NULL;
  default:
    return NULL;
  }
}

static const CbBlock *origin_of(const CbBlock *value) {
  while (source_of(value) != NULL)
    value = source_of(value);
  return value;
}

static CbAddressSpace space_of(const CbInstance *instance, const CbBlock *value) {
  value = origin_of(value);
  const CbBlock *declaration = value->declaration;
  const CbInstance *callee = cb_instance_callee(instance, value);
  CbAddressSpace space = CB_ADDRESS_UNKNOWN;
  if (callee != NULL)
    return value->type->kind == CB_TYPE_POINTER ? known_space(callee, declaration)
                                                : CB_ADDRESS_PRIVATE;
  if (declaration != NULL)
    return cb_type_holds_pointers(declaration->type)
               ? known_space(instance, declaration)
               : cb_opencl_plan_storage(instance->plan, declaration);
  if (cb_block_is(value, CB_OP_STRING))
    return CB_ADDRESS_CONSTANT;
  if (cb_block_is(value, CB_OP_CHOOSE))
    return join(space_of(instance, cb_block_child(value, CB_ROLE_LEFT)),
                space_of(instance, cb_block_child(value, CB_ROLE_RIGHT)));
  CB_FOR_EACH (part, cb_block_slot(value, CB_ROLE_VALUES))
    space = join(space, space_of(instance, part));
  return space;
}

/* A pointer that is only ever null may as well be a global one. */
static CbAddressSpace or_global(CbAddressSpace space) {
  return space == CB_ADDRESS_UNKNOWN ? CB_ADDRESS_GLOBAL : space;
}

CbAddressSpace cb_instance_space_of(const CbInstance *instance, const CbBlock *value) {
  return or_global(space_of(instance, value));
}

static const CbType *held_type(const CbBlock *declaration) {
  return declaration->genus->kind == CB_GENUS_HAT ? cb_function_result(declaration)
                                                  : declaration->type;
}

CbAddressSpace cb_instance_space_in(const CbInstance *instance, const CbBlock *declaration) {
  return cb_type_holds_pointers(held_type(declaration))
             ? or_global(known_space(instance, declaration))
             : CB_ADDRESS_UNKNOWN;
}

static void learn(Inference *inference, const CbBlock *declaration, CbAddressSpace space) {
  if (declaration == NULL || !cb_type_holds_pointers(held_type(declaration)))
    return;
  CbAddressSpace before = known_space(inference->instance, declaration);
  g_hash_table_insert(inference->instance->spaces, (CbBlock *)declaration,
                      GINT_TO_POINTER(join(before, space)));
  inference->changed |= join(before, space) != before;
}

/* What is stored through a pointer to pointers also ends up in the variable that it points to. */
static void learn_backwards(Inference *inference, const CbBlock *value, CbAddressSpace space) {
  if (cb_type_points_to_pointers(value->type) && cb_block_is(origin_of(value), CB_OP_NAME))
    learn(inference, origin_of(value)->declaration, space);
}

static void learn_from_value(Inference *inference, const CbBlock *declaration,
                             const CbBlock *value) {
  learn(inference, declaration, space_of(inference->instance, value));
  learn_backwards(inference, value, known_space(inference->instance, declaration));
}

static CbInstance *instantiate(CbInstanceSet *set, CbOpenclPlan *plan, const CbBlock *function,
                               const char *spaces, guint depth);

static void learn_from_call(Inference *inference, const CbBlock *call) {
  const CbSlot *arguments = cb_block_slot(call, CB_ROLE_ARGUMENTS);
  const CbSlot *parameters = cb_block_slot(call->declaration, CB_ROLE_PARAMETERS);
  guint count = MIN(arguments->count, parameters->count);
  g_autofree char *spaces = g_strnfill(parameters->count, '0');
  for (guint i = 0; i < count; i++) {
    if (cb_type_holds_pointers(parameters->blocks[i]->type))
      spaces[i] = (char)('0' + space_of(inference->instance, arguments->blocks[i]));
  }
  CbInstance *callee = instantiate(inference->set, inference->instance->plan, call->declaration,
                                   spaces, inference->depth + 1);
  inference->changed |= callee != cb_instance_callee(inference->instance, call);
  g_hash_table_insert(inference->instance->callees, (CbBlock *)call, callee);
  for (guint i = 0; i < count; i++)
    learn_backwards(inference, arguments->blocks[i], known_space(callee, parameters->blocks[i]));
}

static void learn_from(Inference *inference, const CbBlock *block) {
  const CbBlock *value = cb_block_child(block, CB_ROLE_VALUE);
  if (cb_block_is(block, CB_OP_DECLARE) && cb_type_holds_pointers(block->type))
    learn_from_value(inference, block, value);
  else if (cb_block_is(block, CB_OP_ASSIGN) && value->type->target != NULL &&
           cb_block_child(block, CB_ROLE_TARGET)->type->kind == CB_TYPE_POINTER)
    learn_from_value(inference, origin_of(block)->declaration, value);
  else if (cb_block_is(block, CB_OP_RETURN))
    learn_from_value(inference, inference->instance->function, value);
  else if (cb_block_is(block, CB_OP_CALL) && block->declaration != NULL &&
           inference->depth < CB_MAX_DEPTH)
    learn_from_call(inference, block);
}

/* `spaces` has a digit for each parameter. */
static CbInstance *instantiate(CbInstanceSet *set, CbOpenclPlan *plan, const CbBlock *function,
                               const char *spaces, guint depth) {
  g_autofree char *key = g_strdup_printf("%p %s", (const void *)function, spaces);
  CbInstance *instance = g_hash_table_lookup(set, key);
  if (instance != NULL)
    return instance;
  instance = g_new(CbInstance, 1);
  *instance = (CbInstance){.plan = plan,
                           .function = function,
                           .spaces = g_hash_table_new(NULL, NULL),
                           .callees = g_hash_table_new(NULL, NULL)};
  g_hash_table_insert(set, g_steal_pointer(&key), instance);
  Inference inference = {set, instance, depth, FALSE};
  CB_FOR_EACH (parameter, cb_block_slot(function, CB_ROLE_PARAMETERS))
    learn(&inference, parameter, *spaces++ - '0');
  do {
    inference.changed = FALSE;
    CB_WALK (walk, function)
      learn_from(&inference, walk.block);
  } while (inference.changed);
  return instance;
}

CbInstance *cb_instance_set_add_kernel(CbInstanceSet *set, CbOpenclPlan *plan,
                                       const CbBlock *kernel) {
  g_autofree char *spaces =
      g_strnfill(cb_block_slot(kernel, CB_ROLE_PARAMETERS)->count, '0' + CB_ADDRESS_GLOBAL);
  return instantiate(set, plan, kernel, spaces, 0);
}
