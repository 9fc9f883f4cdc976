/* Calls. A block names a built-in function by its family, and its working type picks the member. */
#include "codegen/print/opencl/cb-print-opencl.h"
#include "codegen/print/syntax/cb-printer.h"

static const CbBlock *argument(const CbBlock *call, guint index) {
  return cb_block_slot(call, CB_ROLE_ARGUMENTS)->blocks[index];
}

static guint count_arguments(const CbBlock *call) {
  return cb_block_slot(call, CB_ROLE_ARGUMENTS)->count;
}

const CbType *cb_call_parameter(const CbBlock *call, guint index) {
  const CbType *function = call->working_type;
  if (function != NULL && index < function->n_members)
    return function->members[index].type;
  return argument(call, index)->type;
}

void cb_print_arguments(CbPrinter *printer, const CbBlock *call, guint first) {
  for (guint i = first; i < count_arguments(call); i++) {
    if (i > first)
      cb_write_comma(printer->out);
    cb_print_converted(printer, argument(call, i), cb_call_parameter(call, i), CB_PRECEDENCE_WHOLE);
  }
}

void cb_print_plain_call(CbPrinter *printer, const CbBlock *call, const char *name) {
  cb_print_word(printer, name);
  cb_write_open(printer->out, "(");
  cb_print_arguments(printer, call, 0);
  cb_write_close(printer->out, ")");
}

void cb_print_overloaded(CbPrinter *printer, const CbBlock *call, const char *name) {
  cb_print_word(printer, name);
  cb_write_open(printer->out, "(");
  for (guint i = 0; i < count_arguments(call); i++) {
    if (i > 0)
      cb_write_comma(printer->out);
    cb_print_exactly(printer, argument(call, i), cb_call_parameter(call, i));
  }
  cb_write_close(printer->out, ")");
}

/* Mathematics */

static void print_floating(CbPrinter *printer, const CbBlock *call, const char *name) {
  gboolean is_float = cb_call_parameter(call, 0)->kind == CB_TYPE_FLOAT;
  g_autofree char *exact_name = g_strconcat(name, is_float ? "f" : "", NULL);
  cb_helpers_need(printer->helpers, "math.h");
  if (is_float || !cb_printer_is_cuda(printer))
    cb_print_plain_call(printer, call, exact_name);
  else
    cb_print_overloaded(printer, call, exact_name);
}

static void print_template(CbPrinter *printer, const CbBlock *call, const char *name) {
  const char *type = call->type->canonical->name;
  cb_print_plain_call(printer, call, cb_helpers_instantiate(printer->helpers, name, type, NULL));
}

static void print_extreme(CbPrinter *printer, const CbBlock *call) {
  gboolean is_min = call->builtin->id == CB_BUILTIN_MIN;
  if (cb_printer_is_cuda(printer))
    cb_print_overloaded(printer, call, call->builtin->name);
  else if (cb_type_is_floating(call->type))
    print_floating(printer, call, is_min ? "fmin" : "fmax");
  else
    print_template(printer, call, is_min ? "cb_min_T" : "cb_max_T");
}

static void print_magnitude(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  CbTypeKind kind = call->type->kind;
  if (cb_type_is_floating(call->type))
    print_floating(printer, call, "fabs");
  else if (cb_type_is_unsigned(call->type))
    cb_print_cast(printer, argument(call, 0), call->type, context);
  else if (cb_printer_is_cuda(printer) || kind == CB_TYPE_INT)
    cb_print_overloaded(printer, call, "abs");
  else
    cb_print_plain_call(printer, call, kind == CB_TYPE_LONG ? "labs" : "llabs");
}

/* C's isinf() gives -1 for minus infinity. */
static void print_classification(CbPrinter *printer, const CbBlock *call) {
  gboolean gives_any_int = !cb_printer_is_cuda(printer) && call->builtin->id == CB_BUILTIN_ISINF;
  cb_helpers_need(printer->helpers, "math.h");
  cb_write(printer->out, gives_any_int ? "(" : "");
  cb_print_overloaded(printer, call, call->builtin->name);
  cb_write(printer->out, gives_any_int ? " != 0)" : "");
}

static void print_mathematics(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  CbBuiltinId id = call->builtin->id;
  if (id == CB_BUILTIN_MIN || id == CB_BUILTIN_MAX)
    print_extreme(printer, call);
  else if (id == CB_BUILTIN_ABS)
    print_magnitude(printer, call, context);
  else if (id == CB_BUILTIN_RSQRT && !cb_printer_is_cuda(printer))
    print_template(printer, call, "cb_rsqrt_T");
  else if (call->type->kind == CB_TYPE_BOOL)
    print_classification(printer, call);
  else if (call->builtin->side == CB_SIDE_DEVICE)
    cb_print_plain_call(printer, call, call->builtin->name);
  else
    print_floating(printer, call, call->builtin->name);
}

/* Atomics */

/* CUDA has each atomic for unsigned long long, and few for the other 64-bit integers. */
static void print_wide_atomic(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  CbBuiltinId id = call->builtin->id;
  gboolean compares = id == CB_BUILTIN_ATOMIC_MIN || id == CB_BUILTIN_ATOMIC_MAX;
  const CbType *type =
      cb_type_basic(compares && !cb_type_is_unsigned(call->type) ? CB_TYPE_LLONG : CB_TYPE_ULLONG);
  gboolean gives_other_type =
      !cb_type_same(type, call->type) && cb_block_connector(call)->kind != CB_CONNECTOR_STACK;
  gboolean opened = gives_other_type && cb_print_open(printer, CB_PRECEDENCE_PREFIX, context);
  if (gives_other_type)
    cb_print_cast_to(printer, call->type, call);
  cb_write(printer->out, id == CB_BUILTIN_ATOMIC_SUB ? "atomicAdd" : call->builtin->name);
  cb_write_open(printer->out, "(");
  cb_print_converted(printer, argument(call, 0), cb_type_pointer(type), CB_PRECEDENCE_WHOLE);
  cb_write_comma(printer->out);
  if (id == CB_BUILTIN_ATOMIC_SUB) {
    cb_write(printer->out, "-");
    cb_print_cast(printer, argument(call, 1), call->type, CB_PRECEDENCE_PREFIX);
  } else {
    cb_print_arguments(printer, call, 1);
  }
  cb_write_close(printer->out, ")");
  cb_print_close(printer, opened);
}

static void print_atomic(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  gboolean is_double = call->type->kind == CB_TYPE_DOUBLE;
  if (is_double && call->builtin->id == CB_BUILTIN_ATOMIC_ADD)
    cb_helpers_need(printer->helpers, "cb_atomic_add_double");
  if (is_double && call->builtin->id == CB_BUILTIN_ATOMIC_EXCH)
    cb_print_plain_call(printer, call, "cb_atomic_exchange");
  else if (!is_double && call->type->size == 8)
    print_wide_atomic(printer, call, context);
  else
    cb_print_plain_call(printer, call, call->builtin->name);
}

static void print_builtin(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  CbBuiltinGroup group = call->builtin->group;
  if (printer->dialect == CB_DIALECT_OPENCL)
    cb_print_opencl_builtin(printer, call, context);
  else if (group == CB_GROUP_MATH)
    print_mathematics(printer, call, context);
  else if (group == CB_GROUP_ATOMIC)
    print_atomic(printer, call, context);
  else if (group == CB_GROUP_CUDA)
    cb_print_runtime_call(printer, call);
  else
    cb_print_plain_call(printer, call, call->builtin->name);
}

static void print_own_call(CbPrinter *printer, const CbBlock *call) {
  const CbInstance *callee =
      printer->instance != NULL ? cb_instance_callee(printer->instance, call) : NULL;
  cb_write(printer->out, callee != NULL              ? callee->name
                         : call->declaration != NULL ? cb_printer_spell(printer, call->declaration)
                                                     : cb_block_name(call));
  cb_write_open(printer->out, "(");
  cb_print_arguments(printer, call, 0);
  if (callee != NULL)
    cb_print_opencl_handed_arguments(printer, callee, count_arguments(call));
  cb_write_close(printer->out, ")");
}

void cb_print_call(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  gboolean is_resolved = call->builtin != NULL && call->working_type != NULL &&
                         call->type->kind != CB_TYPE_ERROR &&
                         (count_arguments(call) > 0 || call->builtin->group > CB_GROUP_ATOMIC);
  if (is_resolved)
    print_builtin(printer, call, context);
  else
    print_own_call(printer, call);
}
