/* Sections that an exported program times, or that libwb's timers enclose, are time blocks. */
#include "blocks/import/polish/cb-steps.h"

static gboolean is_string(const CbBlock *value) {
  return value != NULL && cb_block_is(value, CB_OP_STRING);
}

/* Replaces `first` and `last`, which are in one stack, by a time block around what is between. */
static void enclose(CbBlock *first, CbBlock *last, const CbBlock *title) {
  CbBlock *timing = cb_make_text("time", cb_block_text(title, CB_ROLE_TEXT));
  CbPosition at = cb_block_position(first);
  while (at.parent->slots[at.slot].blocks[at.index + 1] != last)
    cb_block_append(timing, CB_ROLE_BODY, cb_block_remove(at.parent, at.slot, at.index + 1));
  cb_polish_remove(last);
  cb_block_substitute(first, timing);
}

static gboolean is_report(const CbBlock *call) {
  return cb_block_calls(call, "printf") && cb_block_argument(call, 2) != NULL &&
         is_string(cb_block_argument(call, 1)) &&
         g_str_equal(cb_block_text(cb_block_argument(call, 0), CB_ROLE_TEXT), "%s: %.3f ms\n") &&
         cb_block_calls(cb_block_child(cb_block_argument(call, 2), CB_ROLE_LEFT),
                        "cb_milliseconds");
}

static void restore_exported(CbBlock *started) {
  if (!cb_block_calls(cb_block_child(started, CB_ROLE_VALUE), "cb_milliseconds"))
    return;
  g_autoptr(CbBlockList) uses = cb_block_uses(started);
  CbBlock *report = uses->len == 1 ? ((CbBlock *)uses->pdata[0])->parent->parent : NULL;
  if (is_report(report) && report->parent == started->parent &&
      cb_block_connector(report) == cb_block_connector(started))
    enclose(started, report, cb_block_argument(report, 1));
}

static void restore_libwb(CbBlock *start) {
  if (!cb_block_calls(start, "wb_time_start") || !cb_block_is_statement(start) ||
      !is_string(cb_block_argument(start, 0)))
    return;
  CbPosition at = cb_block_position(start);
  const CbSlot *stack = &at.parent->slots[at.slot];
  for (guint i = at.index + 1;
       i < stack->count && !cb_block_mentions(stack->blocks[i], "wb_time_start"); i++) {
    if (cb_block_calls(stack->blocks[i], "wb_time_stop")) {
      enclose(start, stack->blocks[i], cb_block_argument(start, 0));
      return;
    }
  }
}

/* The prelude's stand-ins, which only timers that are not in pairs need. */
static void drop_unused_timers(CbBlock *program, CbOp op) {
  static const char *const names[] = {"wb_time_start", "wb_time_stop", "wb_started", "wb_timers",
                                      NULL};
  g_autoptr(CbBlockList) declarations = cb_program_list(program, op);
  for (guint i = 0; i < declarations->len; i++) {
    const char *name = cb_block_name(declarations->pdata[i]);
    if (g_strv_contains(names, name) && !cb_block_mentions(program, name))
      cb_block_free(cb_block_take(declarations->pdata[i]));
  }
}

void cb_polish_make_timings(CbBlock *program) {
  g_autoptr(CbBlockList) variables = cb_polish_find(program, CB_OP_DECLARE);
  for (guint i = 0; i < variables->len; i++)
    restore_exported(variables->pdata[i]);
  g_autoptr(CbBlockList) calls = cb_polish_find(program, CB_OP_CALL);
  for (guint i = 0; i < calls->len; i++)
    restore_libwb(calls->pdata[i]);
  drop_unused_timers(program, CB_OP_FUNCTION);
  drop_unused_timers(program, CB_OP_DECLARE);
}
