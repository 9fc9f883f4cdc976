/* Small builders, and small edits of a tree. */
#include "codegen/parallel/cb-compose.h"

const char *cb_plain_type(const CbType *type) { return type->unqualified->name; }

CbBlock *cb_number_new(const CbBlock *origin, gint64 value) {
  return CB_BUILD_VALUE(origin, "$0", CB_INTEGER(value));
}

CbBlock *cb_name_new(const CbBlock *origin, const char *name) {
  return CB_BUILD_VALUE(origin, "$0", CB_NAME(name));
}

CbBlock *cb_as_int(const CbBlock *value) {
  return CB_BUILD_VALUE(value, cb_is_int(value) ? "$0" : "(int)$0", CB_COPY(value));
}

const char *cb_join_name(const char *stem, const char *suffix) {
  g_autofree char *name = g_strconcat(stem, "_", suffix, NULL);
  return g_intern_string(name);
}

CbBlock *cb_stack_new(const CbBlock *origin) {
  CbBlock *stack = cb_block_new_named("loose");
  cb_block_set_origin(stack, origin);
  return stack;
}

void cb_put(CbPosition position, CbBlock *statements) {
  if (!cb_block_is(statements, CB_OP_LOOSE)) {
    cb_block_insert(position.parent, position.slot, position.index, statements);
    return;
  }
  cb_block_splice(position.parent, position.slot, position.index, statements,
                  cb_block_role(statements, CB_ROLE_BODY));
  cb_block_free(statements);
}

void cb_put_last(CbBlock *parent, CbBlock *statements) {
  cb_put((CbPosition){parent, cb_block_role(parent, CB_ROLE_BODY), cb_body_of(parent)->count},
         statements);
}

void cb_put_first(CbBlock *parent, CbBlock *statements) {
  cb_put((CbPosition){parent, cb_block_role(parent, CB_ROLE_BODY), 0}, statements);
}

void cb_put_before(const CbBlock *anchor, CbBlock *statements) {
  cb_put(cb_block_position(anchor), statements);
}

void cb_put_after(const CbBlock *anchor, CbBlock *statements) {
  CbPosition position = cb_block_position(anchor);
  position.index++;
  cb_put(position, statements);
}

CbBlock *cb_take_out(CbBlock *block) {
  CbPosition position = cb_block_position(block);
  return cb_block_remove(position.parent, position.slot, position.index);
}

CbBlock *cb_take_body(CbBlock *block) {
  CbBlock *stack = cb_stack_new(block);
  cb_block_splice(stack, cb_block_role(stack, CB_ROLE_BODY), 0, block,
                  cb_block_role(block, CB_ROLE_BODY));
  return stack;
}

static void rewrite_inside(const CbBlock *original, CbBlock *copy, CbReplace replace,
                           gconstpointer data) {
  for (guint slot = 0; slot < original->genus->n_connectors; slot++) {
    for (guint index = 0; index < original->slots[slot].count; index++) {
      const CbBlock *child = original->slots[slot].blocks[index];
      CbBlock *replacement = replace(child, data);
      if (replacement != NULL)
        cb_block_free(cb_block_exchange(copy, slot, index, replacement));
      else
        rewrite_inside(child, copy->slots[slot].blocks[index], replace, data);
    }
  }
}

CbBlock *cb_rewrite(const CbBlock *block, CbReplace replace, gconstpointer data) {
  CbBlock *result = replace(block, data);
  if (result == NULL) {
    result = cb_block_copy(block);
    rewrite_inside(block, result, replace, data);
  }
  return result;
}

typedef struct {
  const char *name;
  const CbBlock *value;
} Substitution;

static CbBlock *substitute(const CbBlock *block, gconstpointer data) {
  const Substitution *substitution = data;
  gboolean matches = cb_block_is(block, CB_OP_NAME) && cb_block_name(block) == substitution->name;
  return matches ? cb_block_copy(substitution->value) : NULL;
}

CbBlock *cb_substitute(CbBlock *block, const char *name, CbBlock *value) {
  CbBlock *result = cb_rewrite(block, substitute, &(Substitution){name, value});
  cb_block_free(block);
  cb_block_free(value);
  return result;
}
