/* Whether an index that is unsigned in CUDA may stand uncast where the blocks mean an int.
 *
 * Sums and products have the same 32 bits either way. So the sign matters only once a value that
 * may be negative is compared, divided, shifted right or widened. */
#include "blocks/check/cb-query.h"
#include "blocks/tree/cb-walk.h"

/* How many variables a question may lead through, and how many blocks it may look at. Past either,
 * the answer is that the value may be negative. */
#define MAX_HOPS 4
#define MAX_STEPS 4096

typedef struct {
  guint hops, *steps;
} Search;

static gboolean gives_up(Search search) { return ++*search.steps > MAX_STEPS; }

static gboolean stays_positive(const CbBlock *value, Search search);

/* An unsigned or a wider value may turn negative on its way into an int. */
static gboolean stores_positive(const CbBlock *value, Search search) {
  gint64 constant = 0;
  if (cb_block_evaluate_integer(value, &constant))
    return constant >= 0 && constant <= G_MAXINT32;
  return cb_type_promote(value->type)->kind == CB_TYPE_INT && stays_positive(value, search);
}

static gboolean change_keeps_sign(const CbBlock *change, Search search) {
  CbOperator op = cb_block_operator(change);
  if (cb_block_is(change, CB_OP_INCREMENT))
    return op == CB_OPERATOR_ADD;
  return cb_block_is(change, CB_OP_ASSIGN) && op != CB_OPERATOR_SUBTRACT &&
         stores_positive(cb_block_child(change, CB_ROLE_VALUE), search);
}

static gboolean is_changed_here(const CbBlock *use) {
  const CbBlock *parent = use->parent;
  if (cb_block_is(parent, CB_OP_COMPOSITE))
    return cb_block_connector(use)->sort == CB_SORT_PLACE;
  return cb_block_is(parent, CB_OP_SWAP) || cb_block_child(parent, CB_ROLE_TARGET) == use;
}

/* A variable, or a counting block, that starts at 0 or more and that no change takes below. */
static gboolean variable_stays_positive(const CbBlock *variable, Search search) {
  gboolean counts = g_str_equal(variable->genus->name, "count");
  if (search.hops == MAX_HOPS || variable->type->kind != CB_TYPE_INT ||
      (variable->flags & CB_BLOCK_ADDRESSED) || !(counts || cb_block_is(variable, CB_OP_DECLARE)))
    return FALSE;
  Search further = {search.hops + 1, search.steps};
  const CbBlock *first =
      counts ? variable->slots[cb_genus_find_slot(variable->genus, "from")].blocks[0]
             : cb_block_child(variable, CB_ROLE_VALUE);
  const CbBlock *step =
      counts ? variable->slots[cb_genus_find_slot(variable->genus, "by")].blocks[0] : NULL;
  if (!stores_positive(first, further) ||
      (step != NULL && !cb_block_is_hole(step) && !stores_positive(step, further)))
    return FALSE;
  if (!(variable->flags & CB_BLOCK_ASSIGNED))
    return TRUE;
  if (!counts && !cb_block_is(variable->parent, CB_OP_FOR))
    return FALSE;
  CB_WALK (walk, counts ? variable : variable->parent)
    if (gives_up(search) || (walk.block->declaration == variable && is_changed_here(walk.block) &&
                             !change_keeps_sign(walk.block->parent, further)))
      return FALSE;
  return TRUE;
}

static gboolean stays_positive(const CbBlock *value, Search search) {
  gint64 constant = 0;
  if (cb_block_is(value, CB_OP_THREAD) || cb_type_is_unsigned(value->type))
    return TRUE;
  if (gives_up(search))
    return FALSE;
  if (cb_block_evaluate_integer(value, &constant))
    return constant >= 0;
  if (cb_block_is(value, CB_OP_NAME))
    return value->declaration != NULL ? variable_stays_positive(value->declaration, search)
                                      : g_str_equal(cb_block_name(value), "warpSize");
  /* The global index and the size of the grid. */
  if (g_strcmp0(value->genus->family, "grid") == 0)
    return TRUE;
  CbOperator op = cb_block_operator(value);
  if (!cb_block_is(value, CB_OP_BINARY) || op == CB_OPERATOR_SUBTRACT)
    return FALSE;
  gboolean left = stays_positive(cb_block_child(value, CB_ROLE_LEFT), search);
  gboolean right = stays_positive(cb_block_child(value, CB_ROLE_RIGHT), search);
  return op == CB_OPERATOR_BIT_AND ? left || right : left && right;
}

static gboolean is_never_negative(const CbBlock *value) {
  return stays_positive(value, (Search){0, &(guint){0}});
}

static gboolean matters_as(const CbBlock *value, const CbType *type) {
  gboolean keeps_bits = cb_type_is_integer(type) && type->size <= sizeof(gint32);
  return !keeps_bits && !is_never_negative(value);
}

static gboolean matters_above(const CbBlock *value);

static gboolean matters_in_operation(const CbBlock *value, const CbBlock *operation,
                                     const CbBlock *other) {
  CbOperator op = cb_block_operator(operation);
  const CbType *type = operation->working_type;
  gboolean is_count =
      cb_operator_is_shift(op) &&
      value == cb_block_child(operation,
                              cb_block_is(operation, CB_OP_ASSIGN) ? CB_ROLE_VALUE : CB_ROLE_RIGHT);
  if (cb_operator_is_logical(op) || is_count)
    return FALSE;
  if (type->kind != CB_TYPE_INT)
    return matters_as(value, type);
  gboolean reads_sign = op == CB_OPERATOR_DIVIDE || op == CB_OPERATOR_REMAINDER ||
                        op == CB_OPERATOR_SHIFT_RIGHT ||
                        (op >= CB_OPERATOR_LESS && op <= CB_OPERATOR_GREATER_EQUAL);
  if (reads_sign &&
      !(is_never_negative(value) && (op == CB_OPERATOR_SHIFT_RIGHT || is_never_negative(other))))
    return TRUE;
  return cb_block_is(operation, CB_OP_BINARY) && !cb_operator_is_comparison(op) &&
         matters_above(operation);
}

static gboolean matters_in_call(const CbBlock *value, const CbBlock *call) {
  guint index = cb_block_position(value).index;
  const CbType *signature = call->working_type;
  if (signature->kind != CB_TYPE_FUNCTION)
    return TRUE;
  if (index >= signature->n_members)
    return FALSE;
  /* Its type would pick another overload. */
  gboolean is_overloaded = call->builtin != NULL && call->builtin->signature[0] == 'N' &&
                           (call->builtin->group == CB_GROUP_MATH || index == 1);
  return is_overloaded || matters_as(value, signature->members[index].type);
}

static gboolean matters_above(const CbBlock *value) {
  const CbBlock *parent = value->parent;
  if (parent == NULL)
    return TRUE;
  const CbBlock *left =
      cb_block_child(parent, cb_block_is(parent, CB_OP_ASSIGN) ? CB_ROLE_TARGET : CB_ROLE_LEFT);
  switch (cb_block_op(parent)) {
  case CB_OP_BINARY:
    return matters_in_operation(value, parent,
                                left == value ? cb_block_child(parent, CB_ROLE_RIGHT) : left);
  case CB_OP_ASSIGN:
    return cb_block_operator(parent) == CB_OPERATOR_NONE
               ? matters_as(value, parent->type)
               : matters_in_operation(value, parent, left);
  case CB_OP_UNARY:
    return cb_block_operator(parent) != CB_OPERATOR_NOT && matters_above(parent);
  case CB_OP_CHOOSE:
    return value != cb_block_child(parent, CB_ROLE_CONDITION) &&
           (parent->type->kind == CB_TYPE_INT ? matters_above(parent)
                                              : matters_as(value, parent->type));
  case CB_OP_DECLARE:
  case CB_OP_CAST:
    return matters_as(value, parent->type);
  case CB_OP_RETURN:
    return cb_block_top(parent)->type->kind != CB_TYPE_FUNCTION ||
           matters_as(value, cb_block_top(parent)->type->target);
  /* A negative index is out of bounds either way, unless a pointer leads into an array's middle. */
  case CB_OP_INDEX:
    return !is_never_negative(value) &&
           cb_block_child(parent, CB_ROLE_VALUE)->type->kind != CB_TYPE_ARRAY;
  case CB_OP_CALL:
    return matters_in_call(value, parent);
  case CB_OP_IF:
  case CB_OP_WHILE:
  case CB_OP_DO:
  case CB_OP_FOR:
  case CB_OP_EVALUATE:
  case CB_OP_SIZE_OF:
    return FALSE;
  default:
    return !is_never_negative(value);
  }
}

gboolean cb_block_sign_matters(const CbBlock *thread) { return matters_above(thread); }
