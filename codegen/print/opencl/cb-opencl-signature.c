/* How values get into OpenCL's kernels and functions. A kernel takes, in this order: each of its
 * own parameters, followed by a byte offset if it needs one; a buffer for each variable in global
 * or constant memory that it reaches; and its dynamic shared memory. */
#include "codegen/print/opencl/cb-print-opencl.h"

static gboolean is_kernel(const CbInstance *instance) {
  return cb_block_is(instance->function, CB_OP_KERNEL);
}

static gboolean is_in_buffer(const CbOpenclPlan *plan, const CbBlock *lifted) {
  return cb_opencl_plan_storage(plan, lifted) != CB_ADDRESS_LOCAL;
}

static gboolean has_offset(const CbInstance *instance, const CbBlock *parameter) {
  return is_kernel(instance) && cb_opencl_plan_has_offset(instance->plan, parameter);
}

/* A kernel cannot take a bool. */
static gboolean comes_as_byte(const CbInstance *instance, const CbBlock *parameter) {
  return is_kernel(instance) && parameter->type->kind == CB_TYPE_BOOL;
}

static const CbType *pointer_to(const CbBlock *lifted) {
  const CbType *type = lifted->type;
  return cb_type_pointer(type->kind == CB_TYPE_ARRAY ? type->target : type);
}

static void print_pointer(CbPrinter *printer, const CbBlock *lifted, const char *name) {
  cb_print_type_start(printer, pointer_to(lifted),
                      cb_opencl_plan_storage(printer->job->opencl, lifted));
  cb_write(printer->out, name);
  cb_print_type_end(printer, pointer_to(lifted));
}

static void separate(CbPrinter *printer, guint *count) {
  if ((*count)++ > 0)
    cb_write_comma(printer->out);
}

void cb_print_opencl_parameters(CbPrinter *printer) {
  const CbInstance *instance = printer->instance;
  guint count = 0;
  CB_FOR_EACH (parameter, cb_block_slot(instance->function, CB_ROLE_PARAMETERS)) {
    separate(printer, &count);
    if (comes_as_byte(instance, parameter))
      cb_write_format(printer->out, "uchar cb_byte_%s", cb_printer_spell(printer, parameter));
    else
      cb_print_parameter(printer, parameter);
    if (has_offset(instance, parameter))
      cb_write_format(printer->out, ", ulong cb_offset_%s", cb_printer_spell(printer, parameter));
  }
  for (guint i = 0; i < instance->handed->len; i++) {
    const CbBlock *lifted = instance->handed->pdata[i];
    if (is_kernel(instance) && !is_in_buffer(instance->plan, lifted))
      continue;
    separate(printer, &count);
    print_pointer(printer, lifted, cb_printer_spell(printer, lifted));
  }
  if (cb_opencl_plan_has_dynamic_memory(instance->plan, instance->function)) {
    separate(printer, &count);
    cb_write(printer->out, "__local uint4 *cb_shared"); /* aligned for anything */
  }
  cb_write(printer->out, count == 0 ? "void" : "");
}

static void print_local_memory(CbPrinter *printer, const CbBlock *lifted) {
  CbSpanMark mark = cb_writer_begin_span(printer->out, lifted);
  if (cb_block_space(lifted) == CB_SPACE_SHARED) {
    cb_print_variable(printer, lifted);
  } else {
    print_pointer(printer, lifted, cb_printer_spell(printer, lifted));
    cb_write(printer->out, " = (__local void *)cb_shared");
  }
  cb_write_line(printer->out, ";");
  cb_writer_end_span(printer->out, mark);
}

void cb_print_opencl_prologue(CbPrinter *printer) {
  const CbInstance *instance = printer->instance;
  for (guint i = 0; i < instance->handed->len; i++) {
    if (!is_in_buffer(instance->plan, instance->handed->pdata[i]))
      print_local_memory(printer, instance->handed->pdata[i]);
  }
  CB_FOR_EACH (parameter, cb_block_slot(instance->function, CB_ROLE_PARAMETERS)) {
    const char *name = cb_printer_spell(printer, parameter);
    if (comes_as_byte(instance, parameter))
      cb_write_format(printer->out, "bool %s = cb_byte_%s", name, name);
    else if (has_offset(instance, parameter))
      cb_write_format(printer->out, "%s = (__global void *)((__global char *)%s + cb_offset_%s)",
                      name, name, name);
    else
      continue;
    cb_write_line(printer->out, ";");
  }
}

void cb_print_opencl_address(CbPrinter *printer, const CbBlock *lifted) {
  if (lifted->type->kind != CB_TYPE_ARRAY && !cb_instance_points_to(printer->instance, lifted))
    cb_write(printer->out, "&");
  cb_write(printer->out, cb_printer_spell(printer, lifted));
}

void cb_print_opencl_handed_arguments(CbPrinter *printer, const CbInstance *callee, guint count) {
  for (guint i = 0; i < callee->handed->len; i++) {
    separate(printer, &count);
    cb_print_opencl_address(printer, callee->handed->pdata[i]);
  }
}

/* The host's side */

static void start_argument(CbPrinter *printer, const char *function, guint *count) {
  cb_print_word(printer, function);
  cb_write_format(printer->out, "(cb_kernel, %u, ", (*count)++);
}

static void pass_parameter(CbPrinter *printer, const CbBlock *parameter, guint *count) {
  const char *name = cb_printer_spell(printer, parameter);
  if (parameter->type->kind != CB_TYPE_POINTER) {
    start_argument(printer, "clSetKernelArg", count);
    cb_write_format(printer->out, "sizeof %s, &%s", name, name);
  } else {
    gboolean with_offset = cb_opencl_plan_has_offset(printer->job->opencl, parameter);
    start_argument(printer, with_offset ? "gpu_pass_buffer_and_offset" : "gpu_pass_buffer", count);
    cb_write(printer->out, name);
    *count += with_offset;
  }
  cb_write_line(printer->out, ");");
}

static void pass_lifted(CbPrinter *printer, const CbBlock *lifted, guint *count) {
  start_argument(printer, "gpu_pass_buffer", count);
  if (lifted->flags & CB_BLOCK_LIBRARY) {
    cb_print_word(printer, "gpu_assertion_flag");
    cb_write(printer->out, "()");
  } else {
    cb_print_symbol_address(printer, lifted);
  }
  cb_write_line(printer->out, ");");
}

void cb_print_opencl_launch(CbPrinter *printer, const CbBlock *kernel) {
  const CbInstance *instance = cb_opencl_plan_kernel(printer->job->opencl, kernel);
  guint count = 0;
  cb_write(printer->out, "cl_kernel cb_kernel = ");
  cb_print_word(printer, "gpu_find_kernel");
  cb_write_format(printer->out, "(\"%s\"", instance->name);
  cb_write_line(printer->out, ");");
  CB_FOR_EACH (parameter, cb_block_slot(kernel, CB_ROLE_PARAMETERS))
    pass_parameter(printer, parameter, &count);
  for (guint i = 0; i < instance->handed->len; i++) {
    if (is_in_buffer(instance->plan, instance->handed->pdata[i]))
      pass_lifted(printer, instance->handed->pdata[i], &count);
  }
  if (cb_opencl_plan_has_dynamic_memory(instance->plan, kernel)) {
    start_argument(printer, "gpu_pass_local_memory", &count);
    cb_write_line(printer->out, "cb_shared);");
  }
  cb_write(printer->out, "return");
  cb_print_word(printer, "gpu_launch");
  cb_write_line(printer->out, "(cb_kernel, cb_grid, cb_threads);");
}
