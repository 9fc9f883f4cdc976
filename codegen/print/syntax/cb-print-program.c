/* The order of a file: globals, then the prototypes that are needed, then functions. */
#include "blocks/tree/cb-walk.h"
#include "codegen/print/opencl/cb-print-opencl.h"
#include "codegen/print/syntax/cb-paragraphs.h"
#include "codegen/print/syntax/cb-printer.h"

const CbType *cb_function_result(const CbBlock *function) {
  if (!cb_block_is(function, CB_OP_FUNCTION))
    return cb_type_basic(cb_block_is(function, CB_OP_MAIN) ? CB_TYPE_INT : CB_TYPE_VOID);
  return function->type->kind == CB_TYPE_FUNCTION ? function->type->target : function->type;
}

/* What belongs in this part even if nothing uses it. */
static gboolean is_root(const CbPrinter *printer, const CbBlock *block) {
  if (printer->side == CB_SIDE_BOTH)
    return TRUE;
  if (cb_block_is_function(block))
    return printer->side == CB_SIDE_HOST ? cb_block_side(block) == CB_SIDE_HOST
                                         : cb_block_is(block, CB_OP_KERNEL);
  if (g_ptr_array_find(printer->job->symbols, block, NULL))
    return printer->dialect != CB_DIALECT_OPENCL;
  return printer->side == CB_SIDE_HOST &&
         (printer->job->kernels->len == 0 || cb_block_is(block, CB_OP_COMMENT));
}

static void survey(CbPrinter *printer, const CbSlot *blocks) {
  CB_FOR_EACH (block, blocks) {
    if (cb_block_is(block, CB_OP_GLOBALS))
      survey(printer, cb_block_slot(block, CB_ROLE_BODY));
    else if (is_root(printer, block))
      cb_usage_add(printer->usage, block);
  }
}

/* Globals */

static gboolean is_printed_global(const CbPrinter *printer, const CbBlock *global) {
  if (printer->dialect == CB_DIALECT_OPENCL && cb_declaration_is_lifted(global))
    return FALSE;
  return cb_usage_has(printer->usage, global);
}

static gboolean stands_apart(CbPrinter *printer, const CbBlock *global, const CbBlock *previous) {
  if (previous == NULL || cb_block_is(previous, CB_OP_COMMENT))
    return previous == NULL;
  return cb_declaration_is_named_constant(global) != cb_declaration_is_named_constant(previous) ||
         cb_statement_topic(global) != CB_TOPIC_PLAIN ||
         cb_statement_topic(previous) != CB_TOPIC_PLAIN || cb_printer_has_remarks(printer, global);
}

static void print_globals(CbPrinter *printer, const CbBlock *globals) {
  const CbBlock *previous = NULL;
  CB_FOR_EACH (global, cb_block_slot(globals, CB_ROLE_BODY)) {
    if (!is_printed_global(printer, global))
      continue;
    if (stands_apart(printer, global, previous))
      cb_write_blank_line(printer->out);
    cb_print_global(printer, global);
    previous = global;
  }
}

/* Functions */

static const char *function_qualifiers(const CbPrinter *printer, const CbBlock *function) {
  CbSide side = cb_block_side(function) & printer->side;
  if (cb_block_is(function, CB_OP_KERNEL))
    return printer->dialect == CB_DIALECT_OPENCL  ? "__kernel"
           : printer->dialect == CB_DIALECT_NVRTC ? "extern \"C\" __global__"
                                                  : "__global__";
  if (cb_block_is(function, CB_OP_MAIN) || printer->dialect == CB_DIALECT_OPENCL)
    return "";
  /* C does not mangle names, so a function could stand in for a library's. */
  if (!cb_printer_is_cuda(printer))
    return cb_usage_reads(printer->usage, function) ? "static" : "__attribute__((unused)) static";
  return side == CB_SIDE_BOTH ? "__host__ __device__" : side == CB_SIDE_DEVICE ? "__device__" : "";
}

static void print_launch_bounds(CbPrinter *printer, const CbSlot *bounds) {
  cb_write_word(printer->out, "__launch_bounds__(");
  for (guint i = 0; i < bounds->count; i++) {
    cb_write(printer->out, i > 0 ? ", " : "");
    cb_print_constant(printer, bounds->blocks[i], bounds->blocks[i]->type);
  }
  cb_write(printer->out, ") ");
}

static void print_parameters(CbPrinter *printer, const CbBlock *function) {
  const CbSlot *parameters = cb_block_slot(function, CB_ROLE_PARAMETERS);
  for (guint i = 0; i < parameters->count; i++) {
    if (i > 0)
      cb_write_comma(printer->out);
    cb_print_parameter(printer, parameters->blocks[i]);
  }
  if (parameters->count == 0 && !cb_printer_is_cuda(printer))
    cb_write(printer->out, "void");
}

static void print_signature(CbPrinter *printer, const CbBlock *function) {
  const CbInstance *instance = printer->instance;
  const CbType *result = cb_function_result(function)->unqualified;
  const CbSlot *bounds = cb_block_slot(function, CB_ROLE_BOUNDS);
  cb_write(printer->out, function_qualifiers(printer, function));
  cb_print_type_start(printer, result,
                      instance != NULL ? cb_instance_space_in(instance, function)
                                       : CB_ADDRESS_UNKNOWN);
  if (bounds->count > 0 && cb_printer_is_cuda(printer))
    print_launch_bounds(printer, bounds);
  cb_write_word(printer->out, instance != NULL ? instance->name
                              : cb_block_is(function, CB_OP_MAIN)
                                  ? "main"
                                  : cb_printer_spell(printer, function));
  cb_write_open(printer->out, "(");
  if (instance != NULL)
    cb_print_opencl_parameters(printer);
  else
    print_parameters(printer, function);
  cb_write_close(printer->out, ")");
  cb_print_type_end(printer, result);
}

static void print_function(CbPrinter *printer, const CbBlock *function) {
  printer->owner = function;
  cb_write_blank_line(printer->out);
  CbSpanMark mark = cb_writer_begin_span(printer->out, function);
  cb_print_remarks(printer, function);
  print_signature(printer, function);
  cb_write_line(printer->out, " {");
  cb_writer_indent(printer->out, 1);
  if (printer->instance != NULL && cb_block_is(function, CB_OP_KERNEL))
    cb_print_opencl_prologue(printer);
  cb_print_function_body(printer);
  cb_writer_indent(printer->out, -1);
  cb_write_line(printer->out, "}");
  cb_writer_end_span(printer->out, mark);
}

static gboolean is_printed_function(const CbPrinter *printer, const CbBlock *block) {
  return cb_block_is_function(block) && (cb_block_side(block) & printer->side) != 0 &&
         cb_usage_has(printer->usage, block);
}

static void print_prototypes(CbPrinter *printer, const CbSlot *functions) {
  cb_write_blank_line(printer->out);
  g_autoptr(GHashTable) declared = g_hash_table_new(NULL, NULL);
  CB_FOR_EACH (function, functions) {
    if (!is_printed_function(printer, function))
      continue;
    g_hash_table_add(declared, function);
    CB_WALK (walk, function) {
      const CbBlock *callee = walk.block->declaration;
      if (callee == NULL || !is_printed_function(printer, callee) ||
          !g_hash_table_add(declared, (CbBlock *)callee))
        continue;
      print_signature(printer, callee);
      cb_write_line(printer->out, ";");
    }
  }
}

static void print_launchers(CbPrinter *printer) {
  for (guint i = 0; i < printer->job->kernels->len; i++) {
    const CbBlock *kernel = printer->job->kernels->pdata[i];
    if (!cb_usage_reads(printer->usage, kernel))
      continue;
    cb_write_blank_line(printer->out);
    cb_print_launcher(printer, kernel);
  }
}

static void print_instances(CbPrinter *printer) {
  const GPtrArray *instances = cb_opencl_plan_instances(printer->job->opencl);
  for (guint i = 0; i < instances->len; i++) {
    printer->instance = instances->pdata[i];
    print_function(printer, printer->instance->function);
  }
}

void cb_print_program(CbPrinter *printer) {
  const CbSlot *blocks = cb_block_slot(printer->job->compilation->core, CB_ROLE_BODY);
  survey(printer, blocks);
  CB_FOR_EACH (globals, blocks) {
    if (cb_block_is(globals, CB_OP_GLOBALS))
      print_globals(printer, globals);
  }
  if (printer->dialect == CB_DIALECT_OPENCL) {
    print_instances(printer);
    return;
  }
  if (cb_printer_has_launchers(printer))
    print_launchers(printer);
  print_prototypes(printer, blocks);
  CB_FOR_EACH (function, blocks) {
    if (is_printed_function(printer, function))
      print_function(printer, function);
  }
}
