/* The helpers that an exported program carries. */
#include "blocks/import/parse/cb-exported.h"

const CbBuiltin *cb_exported_builtin(CXCursor function) {
  static const char *const helpers[][2] = {{"cb_prefetch", "cudaMemPrefetchAsync"},
                                           {"cb_atomic_exchange", "atomicExch"},
                                           {"cb_min_", "min"},
                                           {"cb_max_", "max"},
                                           {"cb_rsqrt_", "rsqrt"}};
  const char *name = cb_cursor_name(function);
  if (!g_str_has_prefix(name, "cb_") || g_str_has_suffix(name, "_"))
    return NULL;
  gboolean is_kernel = cb_cursor_has(function, CXCursor_CUDAGlobalAttr);
  gboolean is_private = clang_Cursor_getStorageClass(function) == CX_SC_Static ||
                        cb_cursor_has(function, CXCursor_CUDADeviceAttr);
  if (is_kernel || !is_private)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS(helpers); i++) {
    if (g_str_has_prefix(name, helpers[i][0]))
      return cb_builtin_find(helpers[i][1]);
  }
  return cb_builtin_find(name);
}

static gboolean has_data_helpers(const CbUnit *unit) {
  return strstr(unit->main->text->str, "} cb_array;") != NULL ||
         strstr(unit->main->text->str, "} cb_content;") != NULL;
}

/* The helpers for data files have many parts of their own, all named as ours are. */
static gboolean is_part_of_data_helpers(const CbUnit *unit, CXCursor declaration) {
  if (declaration.kind == CXCursor_EnumDecl)
    declaration = cb_cursor_find(declaration, CXCursor_EnumConstantDecl);
  const char *name = cb_cursor_name(declaration), *type;
  return g_ascii_strncasecmp(name, "cb_", strlen("cb_")) == 0 && !g_str_has_suffix(name, "_") &&
         !g_str_equal(name, "cb_check_cuda") && cb_language_find_function(name, &type) == NULL &&
         has_data_helpers(unit);
}

gboolean cb_is_exported_helper(const CbUnit *unit, CXCursor declaration) {
  return cb_exported_builtin(declaration) != NULL || is_part_of_data_helpers(unit, declaration);
}

gboolean cb_is_inside_exported_helper(const CbUnit *unit, CbPlace place) {
  if (place.source != unit->main || !has_data_helpers(unit))
    return FALSE;
  g_autoptr(CbCursors) tops = cb_cursor_children(clang_getTranslationUnitCursor(unit->parse));
  for (guint i = 0; i < tops->len; i++) {
    CXCursor top = cb_cursors_get(tops, i);
    CbPlace start = cb_unit_place(unit, cb_cursor_start(top));
    if (top.kind == CXCursor_FunctionDecl && start.source == place.source &&
        start.offset <= place.offset &&
        place.offset <= cb_unit_place(unit, cb_cursor_end(top)).offset)
      return cb_is_exported_helper(unit, top);
  }
  return FALSE;
}
