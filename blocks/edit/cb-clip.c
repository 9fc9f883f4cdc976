/* Making clips, and turning them to and from text. */
#include "blocks/edit/cb-clip.h"

#include "blocks/edit/cb-position.h"
#include "blocks/formula/cb-formula.h"
#include "blocks/tree/cb-walk.h"

CbBlock *cb_block_duplicate(const CbBlock *block) {
  CbBlock *clone = cb_block_clone(block);
  CB_WALK (walk, clone) {
    walk.block->flags &= CB_BLOCK_DISABLED | CB_BLOCK_COLLAPSED;
    walk.block->tag = NULL;
    walk.block->line = 0;
  }
  return clone;
}

static void add_to_clip(CbBlock *clip, CbBlock *block) {
  if (block->genus->kind == CB_GENUS_HAT) {
    cb_block_append(clip, CB_ROLE_BODY, block);
    return;
  }
  const CbSlot *stacks = cb_block_slot(clip, CB_ROLE_BODY);
  CbBlock *last = stacks->count > 0 ? stacks->blocks[stacks->count - 1] : NULL;
  if (last == NULL || !cb_block_is(last, CB_OP_LOOSE) ||
      !cb_position_fits(cb_position_end(last), block)) {
    last = cb_block_new_named("loose");
    cb_block_append(clip, CB_ROLE_BODY, last);
  }
  cb_block_append(last, CB_ROLE_BODY, block);
}

CbBlock *cb_clip_new(const GPtrArray *blocks) {
  CbBlock *clip = cb_block_new_named("program");
  for (guint i = 0; i < blocks->len; i++)
    if (!cb_block_is_hole(blocks->pdata[i]))
      add_to_clip(clip, cb_block_duplicate(blocks->pdata[i]));
  return clip;
}

char *cb_clip_write_text(const CbBlock *clip) {
  GString *text = g_string_new(NULL);
  CB_FOR_EACH (top, cb_block_slot(clip, CB_ROLE_BODY)) {
    const CbBlock *only = cb_clip_get_only_block(clip);
    g_autofree char *formula =
        cb_formula_write(only != NULL && !cb_block_is_line(only) ? only : top);
    g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", g_strchomp(formula));
  }
  return g_string_free(text, FALSE);
}

CbBlock *cb_clip_parse(const char *text, GError **error) {
  CbBlock *block = cb_formula_parse_value(text, NULL);
  if (block == NULL)
    block = cb_formula_parse_entry(text, NULL);
  if (block == NULL)
    block = cb_formula_parse_statements(text, error);
  if (block == NULL) {
    CbBlock *program = cb_formula_parse_program(text, NULL);
    if (program != NULL)
      g_clear_error(error);
    return program;
  }
  CbBlock *clip = cb_block_new_named("program");
  if (cb_block_is_hole(block))
    cb_block_free(block);
  else
    add_to_clip(clip, block);
  return clip;
}

CbBlock *cb_clip_get_only_block(const CbBlock *clip) {
  const CbSlot *stacks = cb_block_slot(clip, CB_ROLE_BODY);
  if (stacks->count != 1)
    return NULL;
  const CbSlot *lines = cb_block_is(stacks->blocks[0], CB_OP_LOOSE)
                            ? cb_block_slot(stacks->blocks[0], CB_ROLE_BODY)
                            : stacks;
  return lines->count == 1 ? lines->blocks[0] : NULL;
}
