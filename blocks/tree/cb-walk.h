/* Walking a tree, and the questions that take a walk. */
#pragma once

#include "blocks/tree/cb-block.h"

/* Visits a block and all inside it, parents first, in the order of their slots:
 *
 *   CB_WALK (walk, function) { if (...) cb_walk_skip(&walk); use(walk.block); }
 *
 * Fields may change during a walk, and so may the slots of the current block. */
typedef struct {
  CbBlock *block;
  guint depth;
  gboolean skip;
  struct {
    guint32 slot, index;
  } path[4 * CB_MAX_DEPTH]; /* lowering deepens a tree */
} CbWalk;

#define CB_WALK(walk, root)                                                                        \
  for (CbWalk walk, *walk##_started = cb_walk_start(&(walk), root); (walk).block != NULL;          \
       cb_walk_next(walk##_started))

CbWalk *cb_walk_start(CbWalk *walk, const CbBlock *root);
void cb_walk_next(CbWalk *walk);
/* Leaves out what is inside the current block. */
static inline void cb_walk_skip(CbWalk *walk) { walk->skip = TRUE; }

CbBlock *cb_block_find(const CbBlock *root, CbBlockId id);
/* The first name block that spells the interned `name`, or NULL. */
CbBlock *cb_block_find_name(const CbBlock *root, const char *name);
/* Blocks that are no holes. */
guint cb_block_count(const CbBlock *root);
guint cb_block_height(const CbBlock *root);
/* The same genera and fields throughout. */
gboolean cb_block_equal(const CbBlock *a, const CbBlock *b);
gboolean cb_block_contains(const CbBlock *root, const CbBlock *block);
/* The nearest block of `op` around `block`, itself included, or NULL. */
CbBlock *cb_block_enclosing(const CbBlock *block, CbOp op);
/* The top-level stack that holds `block`. */
CbBlock *cb_block_top(const CbBlock *block);
/* Neither loose nor disabled. */
gboolean cb_block_is_live(const CbBlock *block);
/* Gives every block under `root` the id and line of `origin`. */
void cb_block_set_origin(CbBlock *root, const CbBlock *origin);

/* Whether every block stands where it belongs, every list has a length that its genus allows, every
 * choice is one of its field's, and the limits hold. All other code relies on that. */
gboolean cb_block_check_shape(const CbBlock *root, const CbBlock **culprit, GError **error);

/* The live main, or NULL. */
CbBlock *cb_program_main(const CbBlock *program);
/* The live blocks of `op` at the top level and among the globals. The caller frees the array. */
GPtrArray *cb_program_list(const CbBlock *program, CbOp op);
