/* The host operations: calls to the CUDA runtime, their checks, and launches. */
#include <string.h>

#include "blocks/check/cb-query.h"
#include "blocks/tree/cb-walk.h"
#include "codegen/print/opencl/cb-print-opencl.h"
#include "codegen/print/syntax/cb-printer.h"

static guint index_in(GPtrArray *blocks, const CbBlock *block) {
  guint index = 0;
  g_ptr_array_find(blocks, block, &index);
  return index;
}

void cb_print_check_start(CbPrinter *printer) {
  cb_print_word(printer, printer->dialect == CB_DIALECT_OPENCL_HOST ? "GPU_CHECK" : "CUDA_CHECK");
  cb_write_open(printer->out, "(");
}

void cb_print_check_end(CbPrinter *printer) { cb_write_close(printer->out, ")"); }

void cb_print_symbol_address(CbPrinter *printer, const CbBlock *symbol) {
  const char *name = cb_printer_spell(printer, symbol);
  if (printer->dialect == CB_DIALECT_OPENCL_HOST) {
    cb_print_word(printer, "gpu_symbol");
    cb_write_format(printer->out, "(&%s, sizeof %s)", name, name);
  } else {
    cb_write_format(printer->out, "cb_symbol(%u)", index_in(printer->job->symbols, symbol));
  }
}

/* Calls */

static const char *next_parameter(const char *signature) {
  const char *separator = strpbrk(signature, "(,");
  return separator != NULL ? separator + 1 + (separator[1] == ' ') : NULL;
}

static void print_runtime_argument(CbPrinter *printer, const CbBlock *call, guint index,
                                   const char *parameter) {
  const CbBlock *argument = cb_block_slot(call, CB_ROLE_ARGUMENTS)->blocks[index];
  gboolean is_symbol = parameter[0] == 'S', is_pointer_address = parameter[0] == 'P';
  const CbType *any_pointer = cb_type_pointer(cb_type_basic(CB_TYPE_VOID));
  if (cb_printer_is_cuda(printer) && (is_symbol || is_pointer_address))
    cb_print_value(printer, argument, CB_PRECEDENCE_WHOLE);
  else if (is_symbol && argument->declaration != NULL)
    cb_print_symbol_address(printer, argument->declaration);
  else
    cb_print_converted(printer, argument,
                       is_pointer_address ? cb_type_pointer(any_pointer)
                                          : cb_call_parameter(call, index),
                       CB_PRECEDENCE_WHOLE);
}

static const char *default_argument(CbBuiltinId id, const char *parameter) {
  if (g_str_has_prefix(parameter, "cudaMemcpyKind"))
    return id == CB_BUILTIN_CUDA_MEMCPY_TO_SYMBOL ? "cudaMemcpyHostToDevice"
                                                  : "cudaMemcpyDeviceToHost";
  return id == CB_BUILTIN_CUDA_MALLOC_MANAGED ? "1" : "0";
}

void cb_print_runtime_call(CbPrinter *printer, const CbBlock *call) {
  const CbBuiltin *builtin = call->builtin;
  gboolean is_cuda = cb_printer_is_cuda(printer);
  guint given = cb_block_slot(call, CB_ROLE_ARGUMENTS)->count;
  cb_print_word(printer, is_cuda && builtin->id == CB_BUILTIN_CUDA_MEM_PREFETCH_ASYNC
                             ? "cb_prefetch"
                             : builtin->name);
  cb_write_open(printer->out, "(");
  const char *parameter = next_parameter(builtin->signature);
  for (guint i = 0; parameter != NULL && *parameter != ')' && (i < given || !is_cuda); i++) {
    if (i > 0)
      cb_write_comma(printer->out);
    if (i < given)
      print_runtime_argument(printer, call, i, parameter);
    else
      cb_print_word(printer, default_argument(builtin->id, parameter));
    parameter = next_parameter(parameter);
  }
  cb_write_close(printer->out, ")");
}

/* Launches */

gboolean cb_printer_has_launchers(const CbPrinter *printer) {
  return cb_dialect_is_host_c(printer->dialect) ||
         (printer->dialect == CB_DIALECT_CUDA && printer->job->for_run);
}

static void print_launcher_name(CbPrinter *printer, const CbBlock *kernel) {
  cb_write_word(printer->out, "cb_launch_");
  cb_write(printer->out, kernel != NULL ? cb_printer_spell(printer, kernel) : CB_GAP);
}

static void print_argument_addresses(CbPrinter *printer, const CbBlock *kernel) {
  cb_write(printer->out, "void *cb_arguments[] = ");
  cb_write_open(printer->out, "{");
  CB_FOR_EACH (parameter, cb_block_slot(kernel, CB_ROLE_PARAMETERS)) {
    cb_write_format(printer->out, "(void *)&%s", cb_printer_spell(printer, parameter));
    cb_write_comma(printer->out);
  }
  cb_write_close(printer->out, "0}");
  cb_write_line(printer->out, ";");
  cb_write_format(printer->out,
                  "return cb_launch(%u, cb_grid, cb_threads, cb_shared, cb_stream, cb_arguments)",
                  index_in(printer->job->kernels, kernel));
  cb_write_line(printer->out, ";");
}

static void print_own_parameter(CbPrinter *printer, const char *type, const char *name) {
  cb_print_word(printer, type);
  cb_write_word(printer->out, name);
}

/* OpenCL runs everything in one queue, so its launches name no stream. */
static gboolean takes_stream(const CbPrinter *printer) {
  return printer->dialect != CB_DIALECT_OPENCL_HOST;
}

static gboolean takes_shared(const CbPrinter *printer, const CbBlock *kernel) {
  return printer->dialect != CB_DIALECT_OPENCL_HOST ||
         cb_opencl_plan_has_dynamic_memory(printer->job->opencl, kernel);
}

void cb_print_launcher(CbPrinter *printer, const CbBlock *kernel) {
  cb_write(printer->out, "static");
  cb_print_word(printer, "cudaError_t");
  print_launcher_name(printer, kernel);
  cb_write_open(printer->out, "(");
  print_own_parameter(printer, "dim3", "cb_grid, dim3 cb_threads");
  if (takes_shared(printer, kernel)) {
    cb_write_comma(printer->out);
    print_own_parameter(printer, "size_t", "cb_shared");
  }
  if (takes_stream(printer)) {
    cb_write_comma(printer->out);
    print_own_parameter(printer, "cudaStream_t", "cb_stream");
  }
  CB_FOR_EACH (parameter, cb_block_slot(kernel, CB_ROLE_PARAMETERS)) {
    cb_write_comma(printer->out);
    cb_print_parameter(printer, parameter);
  }
  cb_write_close(printer->out, ")");
  cb_write_line(printer->out, " {");
  cb_writer_indent(printer->out, 1);
  if (printer->dialect == CB_DIALECT_OPENCL_HOST)
    cb_print_opencl_launch(printer, kernel);
  else
    print_argument_addresses(printer, kernel);
  cb_writer_indent(printer->out, -1);
  cb_write_line(printer->out, "}");
}

static void print_sizes(CbPrinter *printer, const CbBlock *launch, CbRole role) {
  const CbSlot *sizes = cb_block_slot(launch, role);
  if (sizes->count == 1) /* a shift would run into the chevrons */
    cb_print_converted(printer, sizes->blocks[0], cb_type_find("dim3"), CB_PRECEDENCE_SUM);
  else
    cb_print_dim3(printer, sizes->blocks, sizes->count);
}

static void print_optional(CbPrinter *printer, const CbBlock *launch, CbRole role) {
  const CbBlock *value = cb_block_optional(launch, role);
  cb_write_comma(printer->out);
  if (value != NULL)
    cb_print_value(printer, value, CB_PRECEDENCE_SUM);
  else
    cb_write(printer->out, "0");
}

static void print_configuration(CbPrinter *printer, const CbBlock *launch, gboolean with_shared,
                                gboolean with_stream) {
  print_sizes(printer, launch, CB_ROLE_GRID);
  cb_write_comma(printer->out);
  print_sizes(printer, launch, CB_ROLE_THREADS);
  if (with_shared)
    print_optional(printer, launch, CB_ROLE_SHARED);
  if (with_stream)
    print_optional(printer, launch, CB_ROLE_STREAM);
}

static void print_chevrons(CbPrinter *printer, const CbBlock *launch) {
  gboolean has_stream = cb_block_optional(launch, CB_ROLE_STREAM) != NULL;
  cb_write(printer->out, launch->declaration != NULL
                             ? cb_printer_spell(printer, launch->declaration)
                             : cb_block_name(launch));
  cb_write_open(printer->out, "<<<");
  print_configuration(printer, launch,
                      has_stream || cb_block_optional(launch, CB_ROLE_SHARED) != NULL, has_stream);
  cb_write_close(printer->out, ">>>");
  cb_write_open(printer->out, "(");
  cb_write_seam(printer->out);
  cb_print_arguments(printer, launch, 0);
  cb_write_close(printer->out, ")");
}

static void print_launcher_call(CbPrinter *printer, const CbBlock *launch) {
  print_launcher_name(printer, launch->declaration);
  cb_write_open(printer->out, "(");
  print_configuration(printer, launch, takes_shared(printer, launch->declaration),
                      takes_stream(printer));
  if (cb_block_slot(launch, CB_ROLE_ARGUMENTS)->count > 0)
    cb_write_comma(printer->out);
  cb_print_arguments(printer, launch, 0);
  cb_write_close(printer->out, ")");
}

/* A launcher has no parameter for these, but working them out may still do something. */
static void print_dropped_effects(CbPrinter *printer, const CbBlock *launch, CbRole role) {
  const CbBlock *value = cb_block_optional(launch, role);
  if (value == NULL || !cb_block_has_effects(value))
    return;
  cb_print_cast(printer, value, cb_type_basic(CB_TYPE_VOID), CB_PRECEDENCE_WHOLE);
  cb_write_line(printer->out, ";");
}

static gboolean asks_for_last_error(const CbBlock *statement) {
  CB_WALK (walk, statement) {
    const CbBuiltin *builtin = walk.block->builtin;
    if (builtin != NULL && (builtin->id == CB_BUILTIN_CUDA_GET_LAST_ERROR ||
                            builtin->id == CB_BUILTIN_CUDA_PEEK_AT_LAST_ERROR))
      return TRUE;
  }
  return FALSE;
}

void cb_print_launch(CbPrinter *printer, const CbBlock *launch, const CbBlock *next) {
  gboolean is_checked = next == NULL || !asks_for_last_error(next);
  gboolean has_launcher = cb_printer_has_launchers(printer);
  if (!takes_shared(printer, launch->declaration))
    print_dropped_effects(printer, launch, CB_ROLE_SHARED);
  if (!takes_stream(printer))
    print_dropped_effects(printer, launch, CB_ROLE_STREAM);
  if (!has_launcher) {
    print_chevrons(printer, launch);
    cb_write_line(printer->out, ";");
    if (!is_checked)
      return;
  }
  if (is_checked)
    cb_print_check_start(printer);
  if (has_launcher)
    print_launcher_call(printer, launch);
  else
    cb_write(printer->out, "cudaGetLastError()");
  if (is_checked)
    cb_print_check_end(printer);
  cb_write_line(printer->out, ";");
}

/* Work that is left at the end */

typedef enum { UNCHANGED = 1, PENDING, FINISHED } Work;

static gboolean waits_for_the_device(const CbBuiltin *builtin) {
  switch (builtin->id) {
  case CB_BUILTIN_CUDA_DEVICE_SYNCHRONIZE:
  case CB_BUILTIN_CUDA_STREAM_SYNCHRONIZE:
  case CB_BUILTIN_CUDA_EVENT_SYNCHRONIZE:
  case CB_BUILTIN_CUDA_DEVICE_RESET:
  case CB_BUILTIN_CUDA_MEMCPY:
  case CB_BUILTIN_CUDA_MEMCPY_FROM_SYMBOL:
  case CB_BUILTIN_MILLISECONDS:
    return TRUE;
  default:
    return FALSE;
  }
}

/* By the last thing in its text that starts or awaits a kernel. */
static Work work_after(const CbBlock *function, GHashTable *known, guint depth) {
  Work work = GPOINTER_TO_INT(g_hash_table_lookup(known, function));
  if (work != 0 || depth > CB_MAX_DEPTH)
    return work != 0 ? work : UNCHANGED;
  work = UNCHANGED;
  g_hash_table_insert(known, (CbBlock *)function, GINT_TO_POINTER(work));
  CB_WALK (walk, function) {
    const CbBlock *block = walk.block;
    if (cb_block_is(block, CB_OP_LAUNCH))
      work = PENDING;
    else if (block->builtin != NULL && waits_for_the_device(block->builtin))
      work = FINISHED;
    else if (cb_block_is(block, CB_OP_CALL) && block->declaration != NULL &&
             work_after(block->declaration, known, depth + 1) != UNCHANGED)
      work = work_after(block->declaration, known, depth + 1);
  }
  g_hash_table_insert(known, (CbBlock *)function, GINT_TO_POINTER(work));
  return work;
}

gboolean cb_main_leaves_work(const CbBlock *main) {
  g_autoptr(GHashTable) known = g_hash_table_new(NULL, NULL);
  return work_after(main, known, 0) == PENDING;
}
