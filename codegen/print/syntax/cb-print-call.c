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

/* CUDA takes a vote as an int, which would turn 0.5 into no. */
static gboolean is_wide_vote(const CbBlock *call, guint index) {
  const CbType *type = argument(call, index)->type;
  return call->builtin != NULL && call->builtin->side == CB_SIDE_DEVICE &&
         cb_call_parameter(call, index)->kind == CB_TYPE_BOOL && type->kind > CB_TYPE_UINT;
}

void cb_print_arguments(CbPrinter *printer, const CbBlock *call, guint first) {
  for (guint i = first; i < count_arguments(call); i++) {
    if (i > first)
      cb_write_comma(printer->out);
    if (is_wide_vote(call, i))
      cb_print_cast(printer, argument(call, i), cb_call_parameter(call, i), CB_PRECEDENCE_WHOLE);
    else
      cb_print_converted(printer, argument(call, i), cb_call_parameter(call, i),
                         CB_PRECEDENCE_WHOLE);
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

static void print_atomic(CbPrinter *printer, const CbBlock *call) {
  if (call->type->kind == CB_TYPE_DOUBLE)
    cb_helpers_need(printer->helpers, "cb_atomic_add_double");
  cb_print_plain_call(printer, call, call->builtin->name);
}

static void print_builtin(CbPrinter *printer, const CbBlock *call, CbPrecedence context) {
  CbBuiltinGroup group = call->builtin->group;
  if (printer->dialect == CB_DIALECT_OPENCL)
    cb_print_opencl_builtin(printer, call, context);
  else if (group == CB_GROUP_MATH)
    print_mathematics(printer, call, context);
  else if (group == CB_GROUP_ATOMIC)
    print_atomic(printer, call);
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
