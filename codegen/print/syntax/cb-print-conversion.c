/* Blocks convert as C does. This adds a cast only where a dialect would refuse that conversion,
 * warn of it, or pick another function for want of it. */
#include "blocks/check/cb-query.h"
#include "blocks/tree/cb-walk.h"
#include "codegen/print/syntax/cb-printer.h"

void cb_print_cast(CbPrinter *printer, const CbBlock *value, const CbType *type,
                   CbPrecedence context) {
  gboolean opened =
      cb_print_open(printer, CB_PRECEDENCE_PREFIX, MIN(context, CB_PRECEDENCE_POSTFIX));
  cb_print_cast_to(printer, type, value);
  if (type->kind == CB_TYPE_BOOL)
    cb_print_condition(printer, value, CB_PRECEDENCE_PREFIX);
  else
    cb_print_value(printer, value, CB_PRECEDENCE_PREFIX);
  cb_print_close(printer, opened);
}

static gboolean is_null(const CbBlock *value) {
  return (cb_block_is(value, CB_OP_NAME) && value->declaration == NULL) ||
         cb_block_is(value, CB_OP_NUMBER);
}

static gboolean pointer_needs_cast(const CbPrinter *printer, const CbBlock *value,
                                   const CbType *type) {
  if (is_null(value) || value->type->kind == CB_TYPE_ERROR)
    return FALSE;
  if (!cb_type_is_indexable(value->type))
    return TRUE;
  const CbType *from = value->type->target, *to = type->target;
  CbQualifiers qualifiers = cb_block_is(value, CB_OP_STRING) && cb_printer_is_cuda(printer)
                                ? CB_QUALIFIER_CONST
                                : from->qualifiers;
  if ((qualifiers & ~to->qualifiers) != 0)
    return TRUE;
  if (from->kind == CB_TYPE_VOID && to->kind != CB_TYPE_VOID)
    return cb_printer_is_cuda(printer);
  return to->kind != CB_TYPE_VOID && !cb_type_same(from, to);
}

static gboolean constant_changes(const CbBlock *value, const CbType *type) {
  CbValue before;
  if (!cb_type_is_integer(value->type) || !cb_block_evaluate(value, &before))
    return FALSE;
  CbValue after = cb_value_convert(before, type);
  return after.integer != before.integer ||
         (after.integer < 0 && cb_type_is_unsigned(type) != cb_type_is_unsigned(value->type));
}

static gboolean needs_cast(const CbPrinter *printer, const CbBlock *value, const CbType *type) {
  if (type->kind == CB_TYPE_POINTER)
    return pointer_needs_cast(printer, value, type);
  if (type->is_enum && cb_printer_is_cuda(printer))
    return value->type->unqualified != type->unqualified && value->type->kind != CB_TYPE_ERROR;
  return value->type->kind != type->kind && cb_type_is_integer(type) &&
         constant_changes(value, type);
}

static gboolean is_constant_name(const CbPrinter *printer, const CbBlock *declaration) {
  if (declaration == NULL || cb_block_is(declaration, CB_OP_ENUMERATOR))
    return TRUE;
  gboolean is_setting = cb_declaration_is_named_constant(declaration);
  if (cb_printer_is_cuda(printer))
    return is_setting || cb_type_is_integer(declaration->type);
  return is_setting && declaration->type->kind == CB_TYPE_INT;
}

/* The checker can work out more than a compiler counts as constant. */
static gboolean compiler_can_fold(const CbPrinter *printer, const CbBlock *value,
                                  const CbType *type) {
  gboolean may_be_floating = cb_printer_is_cuda(printer) || cb_type_is_floating(type);
  CB_WALK (walk, value) {
    const CbBlock *part = walk.block;
    if (cb_block_is(part, CB_OP_SIZE_OF))
      cb_walk_skip(&walk);
    else if (cb_block_is(part, CB_OP_CALL) || !is_constant_name(printer, part->declaration) ||
             (cb_type_is_floating(part->type) && !may_be_floating))
      return FALSE;
  }
  return TRUE;
}

void cb_print_converted(CbPrinter *printer, const CbBlock *value, const CbType *type,
                        CbPrecedence context) {
  CbValue constant;
  if (printer->in_constant && cb_type_is_number(type) && !compiler_can_fold(printer, value, type) &&
      cb_block_evaluate(value, &constant))
    cb_print_literal(printer, cb_value_convert(constant, type), context);
  else if (type->kind == CB_TYPE_BOOL)
    cb_print_condition(printer, value, context);
  else if (cb_type_is_integer(value->type) && cb_type_is_dim3(type) && !cb_printer_is_cuda(printer))
    cb_print_dim3(printer, (CbBlock *[]){(CbBlock *)value}, 1);
  else if (needs_cast(printer, value, type))
    cb_print_cast(printer, value, type, MIN(context, CB_PRECEDENCE_PREFIX));
  else
    cb_print_value(printer, value, context);
}

void cb_print_constant(CbPrinter *printer, const CbBlock *value, const CbType *type) {
  gboolean outer = printer->in_constant;
  printer->in_constant = TRUE;
  cb_print_initial_value(printer, value, type);
  printer->in_constant = outer;
}

void cb_print_exactly(CbPrinter *printer, const CbBlock *value, const CbType *type) {
  CbValue number;
  /* Several OpenCL C functions have overloads for types below int. */
  const CbType *own = printer->dialect == CB_DIALECT_OPENCL || !cb_type_is_integer(value->type)
                          ? value->type
                          : cb_type_promote(value->type);
  if (!cb_type_is_number(type) || !cb_type_is_number(own) || type->kind == CB_TYPE_BOOL ||
      own->kind == type->kind) {
    cb_print_converted(printer, value, type, CB_PRECEDENCE_WHOLE);
  } else if (cb_block_is(value, CB_OP_NUMBER) && cb_block_evaluate(value, &number)) {
    CbSpanMark mark = cb_writer_begin_span(printer->out, value);
    cb_print_literal(printer, cb_value_convert(number, type), CB_PRECEDENCE_WHOLE);
    cb_writer_end_span(printer->out, mark);
  } else {
    cb_print_cast(printer, value, type, CB_PRECEDENCE_WHOLE);
  }
}
