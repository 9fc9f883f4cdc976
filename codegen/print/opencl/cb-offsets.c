/* Every pointer starts out as innocent, and the host's code is gone over until none is added. */
#include "codegen/print/opencl/cb-offsets.h"

#include "blocks/tree/cb-walk.h"

static gboolean is_start(GHashTable *offset, const CbBlock *value) {
  while (cb_block_is(value, CB_OP_CAST))
    value = cb_block_child(value, CB_ROLE_VALUE);
  if (cb_block_is(value, CB_OP_CHOOSE))
    return is_start(offset, cb_block_child(value, CB_ROLE_LEFT)) &&
           is_start(offset, cb_block_child(value, CB_ROLE_RIGHT));
  if (cb_block_is(value, CB_OP_NAME))
    return value->type->kind == CB_TYPE_POINTER &&
           !g_hash_table_contains(offset, value->declaration);
  return cb_block_is_hole(value) || cb_block_is(value, CB_OP_NUMBER);
}

static void suspect(GHashTable *offset, CbBlock *declaration) {
  if (declaration != NULL && declaration->type->kind == CB_TYPE_POINTER)
    g_hash_table_add(offset, declaration);
}

static gboolean is_being_allocated(const CbBlock *address) {
  const CbBlock *user = address->parent;
  while (cb_block_is(user, CB_OP_CAST))
    user = user->parent;
  return user->builtin != NULL && user->builtin->group == CB_GROUP_CUDA;
}

static void follow_arguments(GHashTable *offset, const CbBlock *call) {
  const CbSlot *arguments = cb_block_slot(call, CB_ROLE_ARGUMENTS);
  const CbSlot *parameters = cb_block_slot(call->declaration, CB_ROLE_PARAMETERS);
  for (guint i = 0; i < MIN(arguments->count, parameters->count); i++) {
    if (!is_start(offset, arguments->blocks[i]))
      suspect(offset, parameters->blocks[i]);
  }
}

static void follow(GHashTable *offset, CbBlock *block) {
  const CbBlock *value = cb_block_child(block, CB_ROLE_VALUE);
  CbOp op = cb_block_op(block);
  if (op == CB_OP_DECLARE && !is_start(offset, value))
    suspect(offset, block);
  else if ((op == CB_OP_ASSIGN || op == CB_OP_INCREMENT) &&
           (cb_block_operator(block) != CB_OPERATOR_NONE || !is_start(offset, value)))
    suspect(offset, cb_block_child(block, CB_ROLE_TARGET)->declaration);
  else if (op == CB_OP_ADDRESS && !is_being_allocated(block))
    suspect(offset, value->declaration);
  else if ((op == CB_OP_CALL || op == CB_OP_LAUNCH) && block->declaration != NULL)
    follow_arguments(offset, block);
}

GHashTable *cb_find_offset_pointers(const CbBlock *program) {
  GHashTable *offset = g_hash_table_new(NULL, NULL);
  guint before;
  do {
    before = g_hash_table_size(offset);
    CB_WALK (walk, program) {
      if (cb_block_is(walk.block, CB_OP_KERNEL))
        cb_walk_skip(&walk);
      else
        follow(offset, walk.block);
    }
  } while (g_hash_table_size(offset) > before);
  return offset;
}
