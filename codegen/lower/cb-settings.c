/* Gives settings the values that one run asks for. */
#include <glib/gi18n.h>

#include "blocks/cb-error.h"
#include "blocks/formula/cb-formula.h"
#include "codegen/lower/cb-lowering.h"

static CbBlock *find_setting(const GPtrArray *settings, const char *name, GError **error) {
  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; i < settings->len; i++) {
    if (g_str_equal(cb_block_name(settings->pdata[i]), name))
      return settings->pdata[i];
    g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", cb_block_name(settings->pdata[i]));
  }
  if (settings->len == 0)
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
                _("cannot set “%s”: the program has no settings"), name);
  else
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
                _("cannot set “%s”: the program's settings are %s"), name, known->str);
  return NULL;
}

/* Numbers and operators alone, such as 4096 or 1 << 20. */
static gboolean is_arithmetic(const CbBlock *value) {
  CB_WALK (walk, value) {
    CbOp op = cb_block_op(walk.block);
    CbValue number;
    if (op == CB_OP_NUMBER ? !cb_value_parse(cb_block_text(walk.block, CB_ROLE_TEXT), &number)
                           : op != CB_OP_BINARY && op != CB_OP_UNARY && op != CB_OP_BOOLEAN)
      return FALSE;
  }
  return TRUE;
}

static gboolean apply(const GPtrArray *settings, const char *assignment, GError **error) {
  g_auto(GStrv) parts = g_strsplit(assignment, "=", 2);
  g_autoptr(CbBlock) value =
      g_strv_length(parts) == 2 ? cb_formula_parse_value(parts[1], NULL) : NULL;
  if (value == NULL || !is_arithmetic(value)) {
    g_set_error(error, CB_ERROR, CB_ERROR_INVALID,
                _("cannot set “%s”: write a name and a number, as in n=4096"), assignment);
    return FALSE;
  }
  CbBlock *setting = find_setting(settings, g_strstrip(parts[0]), error);
  if (setting == NULL)
    return FALSE;
  cb_block_set_origin(value, setting);
  cb_block_set_child(setting, CB_ROLE_VALUE, g_steal_pointer(&value));
  return TRUE;
}

gboolean cb_lower_settings(CbBlock *program, const char *const *settings, GError **error) {
  g_autoptr(GPtrArray) known = cb_program_list(program, CB_OP_SETTING);
  for (; *settings != NULL; settings++)
    if (!apply(known, *settings, error))
      return FALSE;
  return TRUE;
}
