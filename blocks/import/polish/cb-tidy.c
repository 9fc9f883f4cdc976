/* Removes what only C's grammar, a macro or the translation needed. */
#include "blocks/import/polish/cb-steps.h"

static gboolean is_zero(const CbBlock *value) {
  const char *text = cb_block_text(value, CB_ROLE_TEXT);
  return (cb_block_is(value, CB_OP_NUMBER) && g_str_equal(text, "0")) ||
         (cb_block_is(value, CB_OP_BOOLEAN) && g_str_equal(text, "false"));
}

static gboolean runs_once(const CbBlock *loop) {
  CB_WALK (walk, loop) {
    if (cb_block_is(walk.block, CB_OP_BREAK) || cb_block_is(walk.block, CB_OP_CONTINUE))
      return FALSE;
  }
  return is_zero(cb_block_child(loop, CB_ROLE_CONDITION));
}

static void make_group(CbBlock *loop) {
  CbBlock *group = cb_block_new_named("scope");
  cb_block_splice(group, cb_block_role(group, CB_ROLE_BODY), 0, loop,
                  cb_block_role(loop, CB_ROLE_BODY));
  group->flags |= CB_BLOCK_INCIDENTAL;
  cb_block_substitute(loop, group);
}

static gboolean declares(const CbBlock *group) {
  CB_FOR_EACH (statement, cb_block_slot(group, CB_ROLE_BODY)) {
    if (cb_block_is(statement, CB_OP_DECLARE) || cb_block_is(statement, CB_OP_ARRAY))
      return TRUE;
  }
  return FALSE;
}

/* A case is a scope by itself. */
static gboolean is_whole_case(const CbBlock *group) {
  CB_FOR_EACH (statement, cb_block_slot(group->parent, CB_ROLE_BODY)) {
    if (statement != group && !cb_block_is(statement, CB_OP_BREAK) &&
        !cb_block_is(statement, CB_OP_COMMENT))
      return FALSE;
  }
  return cb_block_is(group->parent, CB_OP_CASE);
}

static void dissolve_if_needless(CbBlock *group) {
  CbPosition at = cb_block_position(group);
  gboolean has_directive =
      at.index > 0 && cb_block_is(at.parent->slots[at.slot].blocks[at.index - 1], CB_OP_DIRECTIVE);
  if (has_directive ||
      (declares(group) ? !is_whole_case(group) : !(group->flags & CB_BLOCK_INCIDENTAL)))
    return;
  CbBlock *first = cb_block_item(group, CB_ROLE_BODY, 0);
  if (first != NULL && !cb_block_is(first, CB_OP_COMMENT))
    cb_block_add_note(first, g_steal_pointer(&group->note));
  cb_block_splice(at.parent, at.slot, at.index + 1, group, cb_block_role(group, CB_ROLE_BODY));
  cb_polish_remove(group);
}

/* Such as a cooperative group, whose methods have all been inlined. */
static void drop_unread_stand_ins(CbBlock *program) {
  g_autoptr(CbBlockList) variables = cb_polish_find(program, CB_OP_DECLARE);
  for (guint i = 0; i < variables->len; i++) {
    CbBlock *variable = variables->pdata[i];
    if ((variable->flags & CB_BLOCK_INCIDENTAL) && cb_block_is_statement(variable) &&
        !cb_block_has_effects(variable) &&
        !cb_block_mentions(variable->parent, cb_block_name(variable)))
      cb_polish_remove(variable);
  }
}

static void drop_last_return(CbBlock *main) {
  CbBlock *last = cb_block_item(main, CB_ROLE_BODY, cb_block_slot(main, CB_ROLE_BODY)->count - 1);
  if (last != NULL && cb_block_is(last, CB_OP_RETURN) &&
      is_zero(cb_block_child(last, CB_ROLE_VALUE)))
    cb_polish_remove(last);
}

/* `- 1` is the number -1. */
static void merge_sign(CbBlock *negation) {
  const CbBlock *number = cb_block_child(negation, CB_ROLE_VALUE);
  if (cb_block_operator(negation) != CB_OPERATOR_NEGATE || !cb_block_is(number, CB_OP_NUMBER))
    return;
  g_autofree char *text = g_strconcat("-", cb_block_text(number, CB_ROLE_TEXT), NULL);
  CbValue value;
  if (g_ascii_isdigit(text[1]) && cb_value_parse(text, &value) && value.type == number->type)
    cb_block_substitute(negation, cb_make_text("number", text));
}

void cb_polish_tidy(CbBlock *program) {
  g_autoptr(CbBlockList) loops = cb_polish_find(program, CB_OP_DO);
  for (guint i = 0; i < loops->len; i++) {
    if (runs_once(loops->pdata[i]))
      make_group(loops->pdata[i]);
  }
  drop_unread_stand_ins(program);
  g_autoptr(CbBlockList) groups = cb_polish_find(program, CB_OP_SCOPE);
  for (guint i = 0; i < groups->len; i++)
    dissolve_if_needless(groups->pdata[i]);
  g_autoptr(CbBlockList) negations = cb_polish_find(program, CB_OP_UNARY);
  for (guint i = 0; i < negations->len; i++)
    merge_sign(negations->pdata[i]);
  if (cb_program_main(program) != NULL)
    drop_last_return(cb_program_main(program));
}
