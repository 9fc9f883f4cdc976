/* What the printer writes differently for OpenCL. */
#pragma once

#include "codegen/print/syntax/cb-printer.h"

/* cb-opencl-signature.c. The host and the device must agree on these. */

/* Of the instance that is being printed: its own, then those of its lifted variables. */
void cb_print_opencl_parameters(CbPrinter *printer);
/* What a kernel does before its own first statement. */
void cb_print_opencl_prologue(CbPrinter *printer);
/* The lifted variables of a call, which follow `count` arguments. */
void cb_print_opencl_handed_arguments(CbPrinter *printer, const CbInstance *callee, guint count);
void cb_print_opencl_address(CbPrinter *printer, const CbBlock *lifted);
/* The body of a kernel's launcher, on the host. */
void cb_print_opencl_launch(CbPrinter *printer, const CbBlock *kernel);

/* cb-opencl-builtins.c */

/* FALSE for the host's own types, such as cudaStream_t, and whatever is made of them. */
gboolean cb_opencl_has_type(const CbType *type);
/* Prints `value` if one of OpenCL's work-item functions gives it, and says whether it did. */
gboolean cb_print_opencl_index(CbPrinter *printer, const CbBlock *value, CbPrecedence context);
void cb_print_opencl_builtin(CbPrinter *printer, const CbBlock *call, CbPrecedence context);
