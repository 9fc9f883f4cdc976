/* CUDA's thread indices and device functions, in OpenCL C. */
#include <string.h>

#include "blocks/check/cb-format.h"
#include "codegen/print/helpers/cb-cuda-in-c.h"
#include "codegen/print/opencl/cb-print-opencl.h"
#include "codegen/print/text/cb-literal.h"

#define BOTH_FENCES "(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"

/* Where OpenCL's name is not CUDA's. A 64-bit atomic is atom_add for atomic_add, and so on. */
static const char *const names[CB_N_BUILTINS] = {
    [CB_BUILTIN_FAST_EXP] = "native_exp",
    [CB_BUILTIN_FAST_LOG] = "native_log",
    [CB_BUILTIN_FAST_SIN] = "native_sin",
    [CB_BUILTIN_FAST_COS] = "native_cos",
    [CB_BUILTIN_FAST_POW] = "native_powr",
    [CB_BUILTIN_FAST_DIVIDE] = "native_divide",
    [CB_BUILTIN_SATURATE] = "cb_saturate",
    [CB_BUILTIN_POPC] = "popcount",
    [CB_BUILTIN_POPCLL] = "popcount",
    [CB_BUILTIN_FFS] = "cb_first_set_bit",
    [CB_BUILTIN_CLZ] = "clz",
    [CB_BUILTIN_BREV] = "cb_reverse_bits",
    [CB_BUILTIN_FLOAT_AS_INT] = "as_int",
    [CB_BUILTIN_INT_AS_FLOAT] = "as_float",
    [CB_BUILTIN_FLOAT_AS_UINT] = "as_uint",
    [CB_BUILTIN_UINT_AS_FLOAT] = "as_float",
    [CB_BUILTIN_DOUBLE_AS_LONGLONG] = "as_long",
    [CB_BUILTIN_LONGLONG_AS_DOUBLE] = "as_double",
    [CB_BUILTIN_ATOMIC_ADD] = "atomic_add",
    [CB_BUILTIN_ATOMIC_EXCH] = "atomic_xchg",
    [CB_BUILTIN_ATOMIC_SUB] = "atomic_sub",
    [CB_BUILTIN_ATOMIC_MIN] = "atomic_min",
    [CB_BUILTIN_ATOMIC_MAX] = "atomic_max",
    [CB_BUILTIN_ATOMIC_AND] = "atomic_and",
    [CB_BUILTIN_ATOMIC_OR] = "atomic_or",
    [CB_BUILTIN_ATOMIC_XOR] = "atomic_xor",
    [CB_BUILTIN_ATOMIC_CAS] = "atomic_cmpxchg",
    [CB_BUILTIN_SYNC_THREADS_COUNT] = "cb_barrier_count",
    [CB_BUILTIN_SYNC_THREADS_AND] = "cb_barrier_and",
    [CB_BUILTIN_SYNC_THREADS_OR] = "cb_barrier_or",
    [CB_BUILTIN_ASSERT] = "cb_assert",
};

gboolean cb_opencl_has_type(const CbType *type) {
  while (type->target != NULL)
    type = type->target;
  if (type->kind != CB_TYPE_STRUCT || type->is_builtin)
    return type->kind < CB_TYPE_STRUCT || type->is_vector || cb_type_is_dim3(type);
  for (guint i = 0; i < type->n_members; i++) {
    const CbType *member = cb_type_element(type->members[i].type);
    if (member->kind != CB_TYPE_POINTER && !cb_opencl_has_type(member))
      return FALSE;
  }
  return TRUE;
}

/* Indices */

static gboolean is_thread(const CbBlock *value, const char *name, const char *axis) {
  return cb_block_is(value, CB_OP_THREAD) && g_str_equal(cb_block_name(value), name) &&
         cb_block_text(value, CB_ROLE_AXIS) == axis;
}

static gboolean is_binary(const CbBlock *value, CbOperator op) {
  return cb_block_is(value, CB_OP_BINARY) && cb_block_operator(value) == op;
}

static gboolean counts_threads(const CbBlock *value, const char *blocks, const char *axis) {
  return is_binary(value, CB_OPERATOR_MULTIPLY) &&
         is_thread(cb_block_child(value, CB_ROLE_LEFT), blocks, axis) &&
         is_thread(cb_block_child(value, CB_ROLE_RIGHT), "blockDim", axis);
}

static const char *index_function(const CbBlock *value, const char *axis) {
  static const char *const functions[][2] = {{"threadIdx", "get_local_id"},
                                             {"blockIdx", "get_group_id"},
                                             {"blockDim", "get_local_size"},
                                             {"gridDim", "get_num_groups"}};
  for (guint i = 0; i < G_N_ELEMENTS(functions); i++) {
    if (is_thread(value, functions[i][0], axis))
      return functions[i][1];
  }
  if (is_binary(value, CB_OPERATOR_ADD) &&
      counts_threads(cb_block_child(value, CB_ROLE_LEFT), "blockIdx", axis) &&
      is_thread(cb_block_child(value, CB_ROLE_RIGHT), "threadIdx", axis))
    return "get_global_id";
  return counts_threads(value, "gridDim", axis) ? "get_global_size" : NULL;
}

/* OpenCL's indices are size_t, which makes no difference where they are only stored or looked up.
 */
static gboolean is_converted_anyway(const CbBlock *value) {
  const CbBlock *user = value->parent;
  return cb_block_is(user, CB_OP_DECLARE) || cb_block_is(user, CB_OP_INDEX) ||
         cb_block_is(user, CB_OP_CAST) ||
         (cb_block_is(user, CB_OP_ASSIGN) && cb_block_operator(user) == CB_OPERATOR_NONE);
}

gboolean cb_print_opencl_index(CbPrinter *printer, const CbBlock *value, CbPrecedence context) {
  const CbBlock *last =
      cb_block_is(value, CB_OP_BINARY) ? cb_block_child(value, CB_ROLE_RIGHT) : value;
  const char *axis = cb_block_text(last, CB_ROLE_AXIS);
  const char *function = cb_block_is(last, CB_OP_THREAD) ? index_function(value, axis) : NULL;
  if (function == NULL)
    return FALSE;
  gboolean opened = cb_print_open(printer, CB_PRECEDENCE_PREFIX, context);
  cb_write_format(printer->out, "%s%s(%d)", is_converted_anyway(value) ? "" : "(int)", function,
                  axis[0] - 'x');
  cb_print_close(printer, opened);
  return TRUE;
}

/* Calls */

static const CbBlock *argument(const CbBlock *call, guint index) {
  const CbSlot *arguments = cb_block_slot(call, CB_ROLE_ARGUMENTS);
  return index < arguments->count ? arguments->blocks[index] : call;
}

static const char *name_of(const CbBuiltin *builtin) {
  return names[builtin->id] != NULL ? names[builtin->id] : builtin->name;
}

static void print_mathematics(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  CbBuiltinId id = call->builtin->id;
  gboolean takes_any_number = id == CB_BUILTIN_MIN || id == CB_BUILTIN_MAX || id == CB_BUILTIN_ABS;
  gboolean is_floating = cb_type_is_floating(call->type);
  g_autofree char *name =
      g_strconcat(takes_any_number && is_floating ? "f" : "", name_of(call->builtin), NULL);
  gboolean gives_unsigned =
      id == CB_BUILTIN_POPC || id == CB_BUILTIN_POPCLL || (id == CB_BUILTIN_ABS && !is_floating);
  gboolean opened = gives_unsigned && cb_print_open(printer, CB_PRECEDENCE_PREFIX, context);
  if (gives_unsigned)
    cb_print_cast_to(printer, call->type, call);
  cb_print_overloaded(printer, call, name);
  cb_print_close(printer, opened);
}

static const char *target_space(const CbPrinter *printer, const CbBlock *call, guint index) {
  return cb_address_space_keyword(cb_instance_space_of(printer->instance, argument(call, index)));
}

/* The helper for an atomic that OpenCL lacks, or NULL. */
static const char *atomic_template(const CbBlock *call) {
  gboolean is_double = call->type->kind == CB_TYPE_DOUBLE;
  switch (call->builtin->id) {
  case CB_BUILTIN_ATOMIC_ADD:
    return is_double                           ? "cb_atom_add_T"
           : call->type->kind == CB_TYPE_FLOAT ? "cb_atomic_add_T"
                                               : NULL;
  case CB_BUILTIN_ATOMIC_INC:
    return "cb_atomic_inc_T";
  case CB_BUILTIN_ATOMIC_DEC:
    return "cb_atomic_dec_T";
  default:
    return NULL;
  }
}

static void print_atomic(CbPrinter *printer, const CbBlock *call) {
  const char *template = atomic_template(call);
  if (template != NULL) {
    cb_print_plain_call(printer, call,
                        cb_helpers_instantiate(printer->helpers, template,
                                               cb_opencl_scalar_name(call->type),
                                               target_space(printer, call, 0)));
    return;
  }
  g_autofree char *name = g_strconcat(call->type->size == 8 ? "atom" : "atomic",
                                      strchr(name_of(call->builtin), '_'), NULL);
  cb_print_overloaded(printer, call, name);
}

/* OpenCL's only long integer is long, and its %lf is for vectors. */
static char *opencl_format(const char *format) {
  GString *result = g_string_new(NULL);
  for (CbConversion next; cb_format_next(format, &next); format = next.end) {
    const char *size = next.start + 1 + strspn(next.start + 1, "-+ #0123456789.*h");
    g_string_append_len(result, format, size - format);
    if (next.type != NULL && cb_type_is_integer(next.type) && next.type->size == 8)
      g_string_append_c(result, 'l');
    g_string_append_len(result, &next.letter, size < next.end);
  }
  return g_string_free(g_string_append(result, format), FALSE);
}

static void print_printf(CbPrinter *printer, const CbBlock *call) {
  g_autofree char *format = opencl_format(cb_block_text(argument(call, 0), CB_ROLE_TEXT));
  cb_write_open(printer->out, "printf(");
  cb_write_string(printer->out, format);
  if (cb_block_slot(call, CB_ROLE_ARGUMENTS)->count > 1)
    cb_write_comma(printer->out);
  cb_print_arguments(printer, call, 1);
  cb_write_close(printer->out, ")");
}

static void print_bytewise(CbPrinter *printer, const CbBlock *call) {
  gboolean copies = call->builtin->id == CB_BUILTIN_MEMCPY;
  const char *source = copies ? target_space(printer, call, 1) + strlen("__") : "uchar";
  cb_print_plain_call(printer, call,
                      cb_helpers_instantiate(printer->helpers,
                                             copies ? "cb_memcpy_T" : "cb_memset_T", source,
                                             target_space(printer, call, 0)));
}

static void print_with_scratch(CbPrinter *printer, const CbBlock *call, const CbBlock *scratch) {
  cb_print_word(printer, name_of(call->builtin));
  cb_write_open(printer->out, "(");
  cb_print_arguments(printer, call, 0);
  cb_write_comma(printer->out);
  cb_print_opencl_address(printer, scratch);
  if (call->builtin->id == CB_BUILTIN_ASSERT)
    cb_write_format(printer->out, ", %u", printer->job->for_run ? MAX(call->id, 1) : 1);
  cb_write_close(printer->out, ")");
}

void cb_print_opencl_builtin(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  CbBuiltinId id = call->builtin->id;
  const CbBlock *scratch = cb_opencl_plan_scratch(printer->job->opencl, call);
  if (scratch != NULL)
    print_with_scratch(printer, call, scratch);
  else if (call->builtin->group == CB_GROUP_MATH)
    print_mathematics(printer, call, context);
  else if (call->builtin->group == CB_GROUP_ATOMIC)
    print_atomic(printer, call);
  else if (id == CB_BUILTIN_SYNC_THREADS)
    cb_write(printer->out, "barrier" BOTH_FENCES);
  else if (id == CB_BUILTIN_FENCE_BLOCK)
    cb_write(printer->out, "mem_fence" BOTH_FENCES);
  else if (id == CB_BUILTIN_PRINTF)
    print_printf(printer, call);
  else if (id == CB_BUILTIN_MEMCPY || id == CB_BUILTIN_MEMSET)
    print_bytewise(printer, call);
  else
    cb_print_plain_call(printer, call, call->builtin->name);
}
