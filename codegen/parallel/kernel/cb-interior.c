/* Index-set splitting at the edges of a parallel loop's ranges. */
#include "codegen/parallel/kernel/cb-interior.h"

#include "codegen/parallel/cb-tidy.h"
#include "codegen/parallel/kernel/cb-stage.h"

/* A longer inner loop is better sliced, which takes an undivided body. */
#define MAX_INNER_ROUNDS 129

/* In the interior, a range's counter is at least, or else below, `limit`. */
typedef struct {
  const CbLoop *range;
  gboolean is_lower;
  CbPoly limit;
} Edge;

typedef struct {
  const CbNest *nest;
  GArray *edges;
  CbBlock *spare; /* keeps what is cut out, since facts still point into it */
} Interior;

static void add_edge(GArray *edges, Edge edge) {
  for (guint i = 0; i < edges->len; i++) {
    Edge *known = &g_array_index(edges, Edge, i);
    gint64 gap;
    if (known->range == edge.range && known->is_lower == edge.is_lower &&
        cb_poly_as_constant(cb_poly_add(edge.limit, -1, known->limit), &gap)) {
      *known = (gap > 0) == edge.is_lower ? edge : *known;
      return;
    }
  }
  g_array_append_val(edges, edge);
}

/* The least and greatest value of a polynomial of inner counters and invariants. */
static gboolean bound(const CbNest *nest, const CbPoly *poly, CbPoly *low, CbPoly *high) {
  *low = *high = (CbPoly){0};
  CB_FOR_EACH_TERM (term, poly) {
    CbPoly least, greatest;
    if (!cb_bound_offset(nest, term, &least, &greatest))
      least = greatest = cb_poly_of_term(term);
    *low = cb_poly_add(*low, 1, least);
    *high = cb_poly_add(*high, 1, greatest);
  }
  return !poly->is_unknown && cb_is_portable(low) && cb_is_portable(high);
}

/* How far `limit` is from `end`, for choosing the nearer end; G_MAXINT64 unless it is a halo away.
 */
static gint64 distance(const CbNest *nest, const CbPoly *limit, const CbBlock *end) {
  CbPoly gap = cb_poly_add(*limit, -1, cb_nest_poly(nest, end)), low, high;
  gint64 value;
  if (!cb_poly_value(nest->facts, &gap, &value))
    return G_MAXINT64;
  CB_FOR_EACH_TERM (term, &gap) {
    if (!cb_bound_offset(nest, term, &low, &high) && term->degree > 0)
      return G_MAXINT64;
  }
  return ABS(value) <= MAX_INNER_ROUNDS ? ABS(value) : G_MAXINT64;
}

/* The edge beyond which `counter + rest` compares with 0 in one way only. */
static gboolean find_edge(const CbNest *nest, const CbPoly *rest, CbOperator op, Edge *edge) {
  CbPoly low, high;
  if (!bound(nest, rest, &low, &high))
    return FALSE;
  gboolean zero_is_above = op == CB_OPERATOR_GREATER_EQUAL || op == CB_OPERATOR_LESS;
  gboolean zero_is_below = op == CB_OPERATOR_LESS_EQUAL || op == CB_OPERATOR_GREATER;
  CbPoly lower = cb_poly_add(cb_poly_constant(!zero_is_above), -1, low);
  CbPoly upper = cb_poly_add(cb_poly_constant(zero_is_below), -1, high);
  gint64 from_first = distance(nest, &lower, edge->range->first);
  gint64 from_limit = distance(nest, &upper, edge->range->limit);
  edge->is_lower = from_first <= from_limit;
  edge->limit = edge->is_lower ? lower : upper;
  return MIN(from_first, from_limit) != G_MAXINT64;
}

static CbOperator mirrored(CbOperator op) {
  static const CbOperator mirrors[] = {[CB_OPERATOR_LESS] = CB_OPERATOR_GREATER,
                                       [CB_OPERATOR_LESS_EQUAL] = CB_OPERATOR_GREATER_EQUAL,
                                       [CB_OPERATOR_GREATER] = CB_OPERATOR_LESS,
                                       [CB_OPERATOR_GREATER_EQUAL] = CB_OPERATOR_LESS_EQUAL,
                                       [CB_OPERATOR_EQUAL] = CB_OPERATOR_EQUAL,
                                       [CB_OPERATOR_NOT_EQUAL] = CB_OPERATOR_NOT_EQUAL};
  return mirrors[op];
}

/* If `left op right` has one outcome in the interior, narrows the interior so that it has. */
static gboolean assume(Interior *interior, const CbBlock *left, CbOperator op, const CbBlock *right,
                       gboolean *outcome) {
  const CbNest *nest = interior->nest;
  if (!cb_is_int(left) || !cb_is_int(right))
    return FALSE;
  CbPoly difference = cb_poly_add(cb_nest_poly(nest, left), -1, cb_nest_poly(nest, right));
  CB_EACH (CbLoop, range, nest->band) {
    gint64 sign;
    if (!cb_poly_as_constant(cb_poly_stride(&difference, range), &sign) || ABS(sign) != 1)
      continue;
    CbPoly rest =
        cb_poly_add(cb_poly_add((CbPoly){0}, sign, difference), -1, cb_poly_of_counter(range));
    Edge edge = {.range = range};
    op = sign > 0 ? op : mirrored(op);
    if (!find_edge(nest, &rest, op, &edge))
      return FALSE;
    gboolean asks_greater = op == CB_OPERATOR_GREATER || op == CB_OPERATOR_GREATER_EQUAL;
    *outcome =
        op == CB_OPERATOR_NOT_EQUAL || (op != CB_OPERATOR_EQUAL && asks_greater == edge.is_lower);
    add_edge(interior->edges, edge);
    return TRUE;
  }
  return FALSE;
}

static CbBlock *truth(const CbBlock *origin, gboolean holds) {
  CbBlock *block = CB_BUILD_VALUE(origin, holds ? "true" : "false");
  block->type = cb_type_basic(CB_TYPE_BOOL);
  return block;
}

static gboolean read_truth(const CbBlock *block, gboolean *holds) {
  *holds = g_str_equal(cb_block_text(block, CB_ROLE_TEXT), "true");
  return cb_block_is(block, CB_OP_BOOLEAN);
}

static CbBlock *take(CbBlock *part) { return cb_block_replace(part, cb_block_new_hole()); }

static gboolean is_condition(const CbBlock *value) {
  return value->genus->sort == CB_SORT_CONDITION;
}

static CbBlock *simplify_binary(Interior *interior, const CbBlock *binary) {
  CbBlock *left = cb_block_child(binary, CB_ROLE_LEFT),
          *right = cb_block_child(binary, CB_ROLE_RIGHT);
  CbOperator op = cb_block_operator(binary);
  gboolean holds, neutral = op == CB_OPERATOR_AND;
  if (cb_operator_is_comparison(op))
    return assume(interior, left, op, right, &holds) ? truth(binary, holds) : NULL;
  if (!cb_operator_is_logical(op))
    return NULL;
  if (read_truth(left, &holds) && (holds != neutral || is_condition(right)))
    return take(holds == neutral ? right : left);
  return read_truth(right, &holds) && holds == neutral && is_condition(left) ? take(left) : NULL;
}

/* A simpler block with the same value in the interior, or NULL. */
static CbBlock *simplify_value(Interior *interior, const CbBlock *value) {
  CbBlock *left = cb_block_child(value, CB_ROLE_LEFT),
          *right = cb_block_child(value, CB_ROLE_RIGHT);
  gboolean holds;
  if (cb_block_is(value, CB_OP_BINARY))
    return simplify_binary(interior, value);
  if (cb_is_genus(value, "not") && read_truth(cb_block_child(value, CB_ROLE_VALUE), &holds))
    return truth(value, !holds);
  if (cb_block_is(value, CB_OP_CHOOSE) &&
      read_truth(cb_block_child(value, CB_ROLE_CONDITION), &holds))
    return cb_type_same((holds ? left : right)->type, value->type) ? take(holds ? left : right)
                                                                   : NULL;
  const CbBuiltin *builtin = cb_read_function_of_two(value, &left, &right);
  if (builtin == NULL || (builtin->id != CB_BUILTIN_MIN && builtin->id != CB_BUILTIN_MAX) ||
      !assume(interior, left, CB_OPERATOR_LESS, right, &holds))
    return NULL;
  return take(holds == (builtin->id == CB_BUILTIN_MIN) ? left : right);
}

/* Leaves of an `if` whose outcome is known the branch that runs. */
static void settle_branch(Interior *interior, CbBlock *branch, gboolean holds) {
  CbBlock *kept = CB_BUILD_ENTRY(branch, "{}");
  CbRole role = holds ? CB_ROLE_BODY : CB_ROLE_ELSE;
  if (cb_block_slot(branch, role)->count > 0)
    cb_block_splice(kept, cb_block_role(kept, CB_ROLE_BODY), 0, branch,
                    cb_block_role(branch, role));
  cb_put_last(interior->spare, cb_block_replace(branch, kept));
  CB_FOR_EACH (statement, cb_body_of(kept)) {
    if (cb_block_is(statement, CB_OP_DECLARE) || statement->genus->is_terminator)
      return;
  }
  cb_put_before(kept, cb_take_body(kept));
  cb_block_free(cb_take_out(kept));
}

static void simplify_slot(Interior *interior, CbBlock *parent, const CbSlot *slot);

static void simplify(Interior *interior, CbBlock *block) {
  for (guint slot = 0; slot < block->genus->n_connectors; slot++)
    simplify_slot(interior, block, &block->slots[slot]);
  gboolean holds;
  if (cb_block_is(block, CB_OP_IF) &&
      read_truth(cb_block_child(block, CB_ROLE_CONDITION), &holds)) {
    settle_branch(interior, block, holds);
    return;
  }
  CbBlock *simpler = cb_block_is_statement(block) ? NULL : simplify_value(interior, block);
  if (simpler != NULL)
    cb_put_last(interior->spare, cb_block_replace(block, simpler));
}

/* A loop's own limits stay, since the nest has read them. */
static void simplify_slot(Interior *interior, CbBlock *parent, const CbSlot *slot) {
  if (cb_block_is_loop(parent) && slot != cb_body_of(parent))
    return;
  g_autofree CbBlock **blocks = g_memdup2(cb_slot_begin(slot), slot->count * sizeof(CbBlock *));
  for (guint i = 0, count = slot->count; i < count; i++)
    simplify(interior, blocks[i]);
}

static CbBlock *condition_of(const Interior *interior) {
  CbBlock *condition = NULL;
  const CbBlock *origin = interior->nest->root;
  CB_EACH (CbLoop, range, interior->nest->band) {
    add_edge(interior->edges, (Edge){range, FALSE, cb_nest_poly(interior->nest, range->limit)});
    for (guint i = 0; i < interior->edges->len; i++) {
      const Edge *edge = &g_array_index(interior->edges, Edge, i);
      if (edge->range == range)
        condition =
            cb_both(condition, CB_BUILD_VALUE(origin, edge->is_lower ? "$0 >= $1" : "$0 < $1",
                                              CB_NAME(cb_loop_name(range)),
                                              CB_TAKE(cb_poly_to_block(&edge->limit, origin))));
    }
  }
  return cb_tidy(condition);
}

static gboolean has_tests(const CbBlock *loop) {
  CbBlock *left, *right;
  CB_WALK (walk, loop) {
    if (cb_block_is(walk.block, CB_OP_IF) || cb_block_is(walk.block, CB_OP_CHOOSE) ||
        cb_read_function_of_two(walk.block, &left, &right) != NULL)
      return TRUE;
  }
  return FALSE;
}

static gboolean may_be_a_stencil(const CbFacts *facts, CbBlock *loop) {
  g_autoptr(CbNest) nest = cb_nest_new(facts, loop);
  CB_EACH (CbLoop, each, nest->loops) {
    gint64 rounds;
    if (g_ptr_array_find(nest->band, each, NULL)) {
      CbPoly first = cb_nest_poly(nest, each->first), limit = cb_nest_poly(nest, each->limit);
      if (first.is_unknown || limit.is_unknown)
        return FALSE;
    } else if (!cb_loop_rounds(facts, each, &rounds) || rounds > MAX_INNER_ROUNDS) {
      return FALSE;
    }
  }
  return has_tests(loop);
}

/* FALSE if it found nothing to simplify. */
static gboolean simplify_interior(const CbFacts *facts, CbBlock *branch) {
  g_autoptr(CbNest) nest = cb_nest_new(facts, branch->parent);
  g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
  g_autoptr(CbBlock) spare = cb_stack_new(branch);
  Interior interior = {nest, edges, spare};
  simplify_slot(&interior, branch, cb_body_of(branch));
  if (edges->len == 0)
    return FALSE;
  cb_block_set_child(branch, CB_ROLE_CONDITION, condition_of(&interior));
  return TRUE;
}

static gboolean has_halo(const CbFacts *facts, CbBlock *branch) {
  g_autoptr(CbNest) nest = cb_nest_new(facts, branch->parent);
  g_autoptr(GPtrArray) stages = cb_find_stages(nest, branch);
  CB_EACH (CbStage, stage, stages) {
    if (cb_stage_has_halo(stage))
      return TRUE;
  }
  return FALSE;
}

CbBlock *cb_separate_interior(CbFacts *facts, CbBlock *loop) {
  if (!may_be_a_stencil(facts, loop))
    return NULL;
  CbBlock *branch = CB_BUILD_ENTRY(loop, "if (true) { $0 } else {}", CB_BLOCKS(cb_body_of(loop)));
  guint otherwise = cb_block_role(branch, CB_ROLE_ELSE);
  cb_put((CbPosition){branch, otherwise, 0}, cb_take_body(loop));
  cb_put_last(loop, branch);
  cb_facts_refresh(facts);
  if (simplify_interior(facts, branch)) {
    cb_facts_refresh(facts);
    if (has_halo(facts, branch))
      return branch;
  }
  cb_block_splice(loop, cb_block_role(loop, CB_ROLE_BODY), 0, branch, otherwise);
  cb_block_free(cb_take_out(branch));
  cb_facts_refresh(facts);
  return NULL;
}
