/* Writes definitions from the language's own tables of types and constants. */
#include "codegen/print/helpers/cb-cuda-in-c.h"

#include "blocks/language/cb-builtin.h"

const char *cb_opencl_scalar_name(const CbType *type) {
  static const char *const names[] = {
      [CB_TYPE_VOID] = "void",     [CB_TYPE_BOOL] = "bool",   [CB_TYPE_CHAR] = "char",
      [CB_TYPE_SCHAR] = "char",    [CB_TYPE_UCHAR] = "uchar", [CB_TYPE_SHORT] = "short",
      [CB_TYPE_USHORT] = "ushort", [CB_TYPE_INT] = "int",     [CB_TYPE_UINT] = "uint",
      [CB_TYPE_LONG] = "long",     [CB_TYPE_ULONG] = "ulong", [CB_TYPE_LLONG] = "long",
      [CB_TYPE_ULLONG] = "ulong",  [CB_TYPE_FLOAT] = "float", [CB_TYPE_DOUBLE] = "double"};
  return names[type->kind];
}

static void append_member(GString *text, const CbMember *member, CbDialect dialect) {
  const CbType *element = cb_type_element(member->type);
  g_string_append_printf(
      text, "%s %s", dialect == CB_DIALECT_OPENCL ? cb_opencl_scalar_name(element) : element->name,
      member->name);
  if (member->type->kind == CB_TYPE_ARRAY)
    g_string_append_printf(text, "[%zu]", member->type->length);
  g_string_append_c(text, ';');
}

/* OpenCL C has most of the vectors' names already, but not always their layouts. */
static void append_struct(GString *text, const CbType *type, CbDialect dialect) {
  g_autofree char *name = g_strconcat(dialect == CB_DIALECT_OPENCL ? "cb_" : "",
                                      cb_dialect_name(dialect, type->name), NULL);
  gboolean is_short = type->n_members <= 4;
  g_string_append(text, "typedef struct {");
  for (guint i = 0; i < type->n_members; i++) {
    g_string_append(text, is_short ? " " : "\n    ");
    append_member(text, &type->members[i], dialect);
  }
  g_string_append(text, is_short ? " }" : "\n}");
  if (type->is_vector && type->align != type->members[0].type->align)
    g_string_append_printf(text, " __attribute__((aligned(%zu)))", type->align);
  g_string_append_printf(text, " %s;\n\n", name);
}

static void append_type(GString *text, const CbType *type, CbDialect dialect) {
  const char *name = cb_dialect_name(dialect, type->name);
  gboolean is_runtime_type = g_str_has_prefix(type->name, "cuda") && dialect != CB_DIALECT_OPENCL;
  if (!is_runtime_type && !type->is_vector && !g_str_equal(name, "dim3"))
    return;
  if (type->kind == CB_TYPE_STRUCT)
    append_struct(text, type, dialect);
  else
    g_string_append_printf(text, "typedef %s%s;\n\n", type->is_enum ? "int " : "void *", name);
}

char *cb_cuda_in_c(CbDialect dialect) {
  GString *text = g_string_new(NULL);
  for (const char *const *name = cb_type_names(); *name != NULL; name++)
    append_type(text, cb_type_find(*name), dialect);
  guint count;
  const CbConstant *constants = cb_constants(&count);
  for (guint i = 0; i < count; i++) {
    if (g_str_has_prefix(constants[i].name, "cuda") && dialect != CB_DIALECT_OPENCL)
      g_string_append_printf(text, "#define %s %" G_GINT64_FORMAT "\n\n",
                             cb_dialect_name(dialect, constants[i].name),
                             constants[i].value.integer);
  }
  return g_string_free(text, FALSE);
}
