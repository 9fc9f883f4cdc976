/* Gathers a nest's loops and variables, and gives each scalar its role. */
#include "codegen/parallel/analysis/cb-nest.h"

#include "codegen/parallel/analysis/cb-liveness.h"

static void array_use_free(CbArrayUse *array) {
  g_ptr_array_unref(array->accesses);
  g_clear_pointer(&array->updates, g_array_unref);
  g_free(array);
}

static void scalar_use_free(CbScalarUse *scalar) {
  g_ptr_array_unref(scalar->uses);
  g_free(scalar);
}

void cb_nest_free(CbNest *nest) {
  g_ptr_array_unref(nest->loops);
  g_ptr_array_unref(nest->band);
  g_ptr_array_unref(nest->arrays);
  g_ptr_array_unref(nest->scalars);
  g_free(nest);
}

const CbLoop *cb_nest_loop(const CbNest *nest, const CbBlock *block) {
  CB_EACH (CbLoop, loop, nest->loops) {
    if (loop->block == block)
      return loop;
  }
  return NULL;
}

CbArrayUse *cb_nest_array(const CbNest *nest, const CbBlock *declaration) {
  CB_EACH (CbArrayUse, array, nest->arrays) {
    if (array->declaration == declaration)
      return array;
  }
  return NULL;
}

CbScalarUse *cb_nest_scalar(const CbNest *nest, const CbBlock *declaration) {
  CB_EACH (CbScalarUse, scalar, nest->scalars) {
    if (scalar->declaration == declaration)
      return scalar;
  }
  return NULL;
}

gboolean cb_nest_has_role(const CbNest *nest, CbScalarRole role) {
  CB_EACH (CbScalarUse, scalar, nest->scalars) {
    if (scalar->role == role)
      return TRUE;
  }
  return FALSE;
}

gboolean cb_nest_changes(const CbNest *nest, const CbBlock *variable) {
  const CbScalarUse *scalar = cb_nest_scalar(nest, variable);
  return scalar != NULL ? scalar->role != CB_SCALAR_INPUT : cb_block_contains(nest->root, variable);
}

gboolean cb_nest_is_invariant(const CbNest *nest, const CbBlock *value) {
  CB_WALK (walk, value) {
    const CbBlock *declaration = walk.block->declaration;
    const CbArrayUse *array = cb_nest_array(nest, declaration);
    if (cb_block_is(walk.block, CB_OP_LENGTH) &&
        cb_block_is(cb_block_child(walk.block, CB_ROLE_VALUE), CB_OP_NAME))
      cb_walk_skip(&walk);
    else if (declaration != NULL &&
             (cb_nest_changes(nest, declaration) || (array != NULL && array->is_written)))
      return FALSE;
  }
  return !cb_block_has_effects(value);
}

gboolean cb_nest_has_fixed_bounds(const CbNest *nest, const CbLoop *loop) {
  return cb_nest_is_invariant(nest, loop->first) && cb_nest_is_invariant(nest, loop->limit);
}

/* Whether running its parent may pass `block` over. */
static gboolean may_be_passed_over(const CbNest *nest, const CbBlock *block) {
  const CbBlock *parent = block->parent;
  if (cb_block_is(parent, CB_OP_CHOOSE))
    return !cb_sits_in(block, CB_ROLE_CONDITION);
  if (cb_block_is(parent, CB_OP_BINARY))
    return cb_operator_is_logical(cb_block_operator(parent)) && cb_sits_in(block, CB_ROLE_RIGHT);
  if (!cb_block_is_statement(block))
    return cb_sits_in(block, CB_ROLE_STEP);
  const CbLoop *loop = cb_nest_loop(nest, parent);
  gint64 rounds;
  if (loop == NULL)
    return !cb_block_is(parent, CB_OP_SCOPE);
  return !cb_nest_has_fixed_bounds(nest, loop) ||
         (cb_loop_rounds(nest->facts, loop, &rounds) && rounds == 0);
}

static gboolean follows_a_jump(const CbBlock *block) {
  CbPosition at = cb_block_position(block);
  for (guint i = 0; i < at.index; i++) {
    if (cb_jump_out_of(at.parent->slots[at.slot].blocks[i]) != NULL)
      return TRUE;
  }
  return FALSE;
}

gboolean cb_nest_always_reaches(const CbNest *nest, const CbBlock *ancestor, const CbBlock *block) {
  for (; block->parent != ancestor; block = block->parent) {
    if (may_be_passed_over(nest, block) || follows_a_jump(block))
      return FALSE;
  }
  return !follows_a_jump(block);
}

gboolean cb_is_set_first(const CbNest *nest, const CbBlock *owner, const CbAccess *access) {
  const CbBlock *statement = access->block->parent;
  CB_EACH (CbAccess, other, access->array->accesses) {
    if (other != access && cb_block_contains(statement, other->block))
      return FALSE;
  }
  return !access->reads && cb_block_is(access->block, CB_OP_INDEX) &&
         cb_block_is(statement, CB_OP_ASSIGN) && statement->parent == owner &&
         cb_nest_always_reaches(nest, owner, statement);
}

static void add_loop(CbNest *nest, const CbBlock *block) {
  CbLoop loop;
  if (!cb_loop_read(nest->facts, block, &loop))
    return;
  CbLoop *kept = g_memdup2(&loop, sizeof loop);
  const CbLoop *last = nest->band->len > 0 ? nest->band->pdata[nest->band->len - 1] : NULL;
  gboolean is_in_band = cb_is_parallel(nest->root)
                            ? cb_loop_owner(kept) == nest->root
                            : last == NULL || cb_sole_statement(cb_body_of(last->block)) == block;
  g_ptr_array_add(nest->loops, kept);
  if (is_in_band)
    g_ptr_array_add(nest->band, kept);
}

/* Through an address, or a row of a struct, anything may happen to it. */
static gboolean may_change(const CbBlock *name) {
  const CbBlock *place = cb_place_of(name);
  return cb_writer_of(place) != NULL || cb_block_is(place->parent, CB_OP_ADDRESS) ||
         place->type->kind == CB_TYPE_ARRAY;
}

static void add_scalar(CbNest *nest, CbBlock *name) {
  CbScalarUse *scalar = cb_nest_scalar(nest, name->declaration);
  if (scalar == NULL) {
    scalar = g_new(CbScalarUse, 1);
    *scalar = (CbScalarUse){
        .declaration = name->declaration, .name = cb_block_name(name), .uses = g_ptr_array_new()};
    g_ptr_array_add(nest->scalars, scalar);
  }
  g_ptr_array_add(scalar->uses, name);
  if (may_change(name))
    scalar->role = CB_SCALAR_CARRIED;
}

static void add_array(CbNest *nest, CbBlock *name) {
  CbArrayUse *array = cb_nest_array(nest, name->declaration);
  if (array == NULL) {
    const CbType *row = name->declaration->type->target;
    array = g_new(CbArrayUse, 1);
    *array = (CbArrayUse){.declaration = name->declaration,
                          .name = cb_block_name(name),
                          .element = cb_type_element(row),
                          .rank = cb_type_rank(row) + 1,
                          .accesses = g_ptr_array_new_with_free_func(g_free)};
    g_ptr_array_add(nest->arrays, array);
  }
  cb_nest_trace_accesses(nest, array, name);
}

/* The names of variables that are declared outside the nest. */
static GPtrArray *gather(CbNest *nest) {
  GPtrArray *names = g_ptr_array_new();
  CB_WALK (walk, nest->root) {
    const CbBlock *declaration = walk.block->declaration;
    if (cb_genus_has_category(walk.block->genus, "optimisation"))
      cb_walk_skip(&walk);
    else if (!cb_block_is(walk.block, CB_OP_NAME))
      add_loop(nest, walk.block);
    else if (declaration != NULL && !cb_block_contains(nest->root, declaration) &&
             !cb_is_global_constant(declaration))
      g_ptr_array_add(names, walk.block);
  }
  return names;
}

/* The updates that write `places`, if they are alike and account for every one of them. */
static GArray *read_updates(const GPtrArray *places) {
  g_autoptr(GArray) updates = g_array_new(FALSE, FALSE, sizeof(CbUpdate));
  guint mentions = 0;
  CB_EACH (CbBlock, place, places) {
    CbUpdate update;
    if (cb_writer_of(place) == NULL)
      continue;
    if (!cb_update_read(place, &update))
      return NULL;
    g_array_append_val(updates, update);
    const CbUpdate *first = &g_array_index(updates, CbUpdate, 0);
    if (update.reduction != first->reduction ||
        (update.reduction == CB_REDUCTION_FLAG && !cb_block_equal(update.value, first->value)))
      return NULL;
    mentions += update.mentions;
  }
  return mentions > 0 && mentions == places->len ? g_steal_pointer(&updates) : NULL;
}

static CbScalarRole role_of(const CbNest *nest, CbScalarUse *scalar) {
  const CbLoop *outermost = nest->band->pdata[0];
  if (scalar->declaration == outermost->counter)
    return CB_SCALAR_PRIVATE;
  CbFate fate = cb_fate_in(nest->facts, cb_body_of(nest->root), scalar->declaration);
  if (fate != CB_FATE_READ && !cb_is_live_after(nest->facts, nest->root, scalar->declaration))
    return CB_SCALAR_PRIVATE;
  g_autoptr(GArray) updates = read_updates(scalar->uses);
  if (updates != NULL) {
    scalar->update = g_array_index(updates, CbUpdate, 0);
    return CB_SCALAR_REDUCTION;
  }
  if (fate == CB_FATE_READ)
    return CB_SCALAR_CARRIED;
  return fate == CB_FATE_REPLACED ? CB_SCALAR_LAST : CB_SCALAR_SOMETIMES;
}

static void find_updates(CbArrayUse *array) {
  g_autoptr(GPtrArray) places = g_ptr_array_new();
  CB_EACH (CbAccess, access, array->accesses)
    g_ptr_array_add(places, cb_place_of(access->block));
  array->updates = read_updates(places);
}

CbNest *cb_nest_new(const CbFacts *facts, CbBlock *root) {
  CbNest *nest = g_new(CbNest, 1);
  *nest = (CbNest){.facts = facts,
                   .root = root,
                   .loops = g_ptr_array_new_with_free_func(g_free),
                   .band = g_ptr_array_new(),
                   .arrays = g_ptr_array_new_with_free_func((GDestroyNotify)array_use_free),
                   .scalars = g_ptr_array_new_with_free_func((GDestroyNotify)scalar_use_free)};
  g_autoptr(GPtrArray) names = gather(nest);
  /* Scalars first: reading a subscript takes knowing which of them change. */
  CB_EACH (CbBlock, name, names) {
    if (!cb_type_is_indexable(name->type))
      add_scalar(nest, name);
  }
  CB_EACH (CbBlock, name, names) {
    if (cb_type_is_indexable(name->type))
      add_array(nest, name);
  }
  CB_EACH (CbScalarUse, scalar, nest->scalars) {
    if (scalar->role != CB_SCALAR_INPUT && nest->band->len > 0)
      scalar->role = role_of(nest, scalar);
  }
  CB_EACH (CbArrayUse, array, nest->arrays)
    find_updates(array);
  return nest;
}
