/* Macros that are numbers become settings. The parser has expanded them, so a use is known by two
 * signs together: it starts where the macro does, and its blocks equal the macro's. */
#include "blocks/import/translate/cb-translator.h"

typedef struct {
  const char *macro;
  CXCursor probe;
  CXCursor definition;
  guint n_definitions;
  gboolean tried;
  CbBlock *block; /* among the globals, or NULL */
} Setting;

static Setting *setting_for(CbTranslator *t, const char *macro) {
  macro = g_intern_string(macro);
  Setting *setting = g_hash_table_lookup(t->settings, macro);
  if (setting == NULL) {
    setting = g_new(Setting, 1);
    *setting = (Setting){.macro = macro, .probe = clang_getNullCursor()};
    g_hash_table_insert(t->settings, (char *)macro, setting);
  }
  return setting;
}

void cb_settings_collect(CbTranslator *t, const CbCursors *declarations) {
  for (guint i = 0; i < declarations->len; i++) {
    CXCursor cursor = cb_cursors_get(declarations, i);
    const char *name = cb_cursor_name(cursor);
    const CbToken *token = cb_unit_spelling(t->unit, cb_cursor_start(cursor));
    if (cursor.kind == CXCursor_MacroDefinition && token != NULL) {
      Setting *setting = setting_for(t, name);
      setting->n_definitions++;
      setting->definition = cursor;
      g_hash_table_insert(t->setting_starts, (CbToken *)cb_token_next(token), setting);
    } else if (g_str_has_prefix(name, CB_PROBE_PREFIX) && !clang_isInvalidDeclaration(cursor)) {
      setting_for(t, name + strlen(CB_PROBE_PREFIX))->probe = cursor;
    }
  }
}

static gboolean is_plain_arithmetic(const CbBlock *value) {
  CB_WALK (walk, value) {
    CbOp op = cb_block_op(walk.block);
    if (op == CB_OP_CALL || op == CB_OP_HOLE || op == CB_OP_MEMBER || op == CB_OP_SIZE_OF)
      return FALSE;
  }
  return TRUE;
}

static CbBlock *try_value(CbTranslator *t, CXCursor probe) {
  g_autoptr(CbBlock) constant = cb_translate_constant(probe);
  if (constant == NULL || !cb_block_is(constant, CB_OP_NUMBER))
    return NULL;
  CbTranslator outer = *t;
  t->is_trial = TRUE;
  t->trial_failed = FALSE;
  g_autoptr(CbBlock) value = cb_translate_value(t, clang_Cursor_getVarDeclInitializer(probe));
  gboolean is_good = !t->trial_failed && is_plain_arithmetic(value);
  *t = outer;
  return is_good ? g_steal_pointer(&value) : NULL;
}

static CbBlock *declare(CbTranslator *t, Setting *setting) {
  if (setting->tried || setting->n_definitions != 1 || clang_Cursor_isNull(setting->probe))
    return setting->block;
  setting->tried = TRUE;
  CbBlock *value = try_value(t, setting->probe);
  if (value == NULL)
    return NULL;
  CbPlace outer = cb_enter(t, setting->definition);
  CB_WALK (walk, value)
    walk.block->line = 0; /* which was the probe's */
  const CbType *type = cb_translate_type(t, clang_getCursorType(setting->probe))->unqualified;
  setting->block = cb_make_around("setting", value);
  cb_block_set_text(setting->block, CB_ROLE_TYPE, type->name);
  cb_block_set_text(setting->block, CB_ROLE_NAME,
                    cb_claim_name(t, setting->definition, setting->macro));
  cb_add_global(t, setting->block);
  cb_leave(t, outer);
  return setting->block;
}

CbBlock *cb_settings_declare(CbTranslator *t, const char *macro) {
  return declare(t, setting_for(t, macro));
}

static CbBlock *name_if_equal(CbTranslator *t, Setting *setting, CbBlock *value) {
  const CbBlock *block = setting != NULL ? declare(t, setting) : NULL;
  if (block == NULL || !cb_block_equal(cb_block_child(block, CB_ROLE_VALUE), value))
    return value;
  cb_block_free(value);
  return cb_make_named("name", cb_block_name(block));
}

CbBlock *cb_settings_recognize(CbTranslator *t, CXCursor expression, CbBlock *value) {
  CXSourceLocation start = cb_cursor_start(expression);
  const CbToken *spelled = cb_unit_spelling(t->unit, start);
  value = name_if_equal(t, g_hash_table_lookup(t->setting_starts, spelled), value);
  /* A body that starts with another macro is spelled in that one. */
  CbPlace place = cb_unit_place(t->unit, start);
  if (cb_place_line(place) == 0)
    return value;
  const char *written = cb_source_token_at(place.source, place.offset)->text;
  return name_if_equal(t, g_hash_table_lookup(t->settings, written), value);
}

/* A macro that only #if reads, or that only other such macros do, would be a setting that changes
 * nothing. */
void cb_settings_drop_switches(CbTranslator *t) {
  g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
  CB_WALK (walk, t->program) {
    if (cb_block_is(walk.block, CB_OP_NAME))
      g_hash_table_add(used, (char *)cb_block_name(walk.block));
  }
  for (guint i = cb_block_slot(t->globals, CB_ROLE_BODY)->count; i-- > 0;) {
    CbBlock *global = cb_block_item(t->globals, CB_ROLE_BODY, i);
    const char *name = cb_block_name(global);
    const Setting *setting = g_hash_table_lookup(t->settings, name);
    const guint in_definition_and_probe = 2;
    if (setting != NULL && setting->block == global && !g_hash_table_contains(used, name) &&
        cb_count_spellings(t, name) > in_definition_and_probe)
      cb_block_free(cb_block_take(global));
  }
}
