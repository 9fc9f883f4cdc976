/* Values that have parts: braces, structs, vectors and dim3. */
#include <float.h>
#include <math.h>

#include "blocks/check/cb-query.h"
#include "codegen/print/syntax/cb-printer.h"

gboolean cb_type_is_dim3(const CbType *type) {
  return type->kind == CB_TYPE_STRUCT && type->is_builtin &&
         g_str_equal(type->unqualified->name, "dim3");
}

static const CbType *part_type(const CbType *whole, guint index) {
  if (whole->kind == CB_TYPE_ARRAY)
    return whole->target;
  if (whole->kind == CB_TYPE_STRUCT && index < whole->n_members)
    return whole->members[index].type;
  return whole;
}

static gboolean holds_every_value_of(const CbType *to, const CbType *from) {
  if (cb_type_is_floating(to) || cb_type_is_floating(from))
    return cb_type_is_floating(to) && cb_type_is_floating(from) && to->size >= from->size;
  if (from->kind == CB_TYPE_BOOL || to->kind == CB_TYPE_BOOL)
    return from->kind == CB_TYPE_BOOL;
  if (cb_type_is_unsigned(from) == cb_type_is_unsigned(to))
    return to->size >= from->size;
  return cb_type_is_unsigned(from) && to->size > from->size;
}

static gboolean is_plain_number(const CbBlock *value) {
  if (cb_block_is(value, CB_OP_UNARY))
    return is_plain_number(cb_block_child(value, CB_ROLE_VALUE));
  return cb_block_is(value, CB_OP_NUMBER) ||
         (value->declaration != NULL && (cb_declaration_is_named_constant(value->declaration) ||
                                         cb_block_is(value->declaration, CB_OP_ENUMERATOR)));
}

static gboolean number_fits(const CbBlock *value, const CbType *type) {
  CbValue number;
  if (!is_plain_number(value) || !cb_block_evaluate(value, &number))
    return FALSE;
  if (cb_type_is_floating(number.type))
    return cb_type_is_floating(type) && fabs(number.real) <= FLT_MAX;
  CbValue back = cb_value_convert(cb_value_convert(number, type), number.type);
  return back.integer == number.integer; /* one whose sign changes gets its cast anyway */
}

/* Whether CUDA computes it as unsigned, though the blocks say int. */
static gboolean has_bare_thread(const CbBlock *value) {
  if (cb_block_is(value, CB_OP_THREAD))
    return !cb_block_sign_matters(value);
  if (value->type->kind != CB_TYPE_INT)
    return FALSE;
  if (cb_block_is(value, CB_OP_UNARY))
    return has_bare_thread(cb_block_child(value, CB_ROLE_VALUE));
  return (cb_block_is(value, CB_OP_BINARY) || cb_block_is(value, CB_OP_CHOOSE)) &&
         (has_bare_thread(cb_block_child(value, CB_ROLE_LEFT)) ||
          has_bare_thread(cb_block_child(value, CB_ROLE_RIGHT)));
}

/* C++ refuses, inside braces, a conversion that could lose something. */
static gboolean narrows(const CbBlock *value, const CbType *type) {
  return cb_type_is_number(type) && cb_type_is_number(value->type) &&
         (has_bare_thread(value) ||
          (!holds_every_value_of(type, value->type) && !number_fits(value, type)));
}

static void print_part(CbPrinter *printer, const CbBlock *part, const CbType *type) {
  if (cb_printer_is_cuda(printer) && !cb_block_is(part, CB_OP_INITIALIZER) && narrows(part, type))
    cb_print_cast(printer, part, type, CB_PRECEDENCE_WHOLE);
  else
    cb_print_initial_value(printer, part, type);
}

/* The parts that a language would not fill in by itself. */
static void print_missing_parts(CbPrinter *printer, guint given, const CbType *type) {
  gboolean is_dim3 = cb_type_is_dim3(type) && !cb_printer_is_cuda(printer);
  guint least = cb_dialect_is_host_c(printer->dialect) ? 1 : 0;
  if (is_dim3 || cb_printer_has_native_vector(printer, type))
    least = type->n_members;
  for (guint i = given; i < least; i++) {
    if (i > 0)
      cb_write_comma(printer->out);
    cb_write(printer->out, is_dim3 ? "1" : "0");
  }
}

static void print_braces(CbPrinter *printer, CbBlock *const *parts, guint count,
                         const CbType *type) {
  cb_write_open(printer->out, "{");
  for (guint i = 0; i < count; i++) {
    if (i > 0)
      cb_write_comma(printer->out);
    print_part(printer, parts[i], part_type(type, i));
  }
  print_missing_parts(printer, count, type);
  cb_write_close(printer->out, "}");
}

void cb_print_parts(CbPrinter *printer, const CbSlot *parts, const CbType *type) {
  cb_write_open(printer->out, "(");
  for (guint i = 0; i < parts->count; i++) {
    if (i > 0)
      cb_write_comma(printer->out);
    cb_print_converted(printer, parts->blocks[i], part_type(type, i), CB_PRECEDENCE_WHOLE);
  }
  if (!cb_printer_is_cuda(printer))
    print_missing_parts(printer, parts->count, type);
  cb_write_close(printer->out, ")");
}

static void print_aggregate(CbPrinter *printer, const CbSlot *parts, const CbType *type) {
  gboolean is_whole_vector = type->is_vector && parts->count == type->n_members;
  if (!cb_printer_is_cuda(printer)) {
    cb_print_cast_to(printer, type, NULL);
  } else {
    cb_write(printer->out, is_whole_vector ? "make_" : "");
    if (is_whole_vector)
      cb_write(printer->out, type->unqualified->name);
    else
      cb_print_type(printer, type->unqualified);
  }
  if (cb_printer_is_cuda(printer) ? is_whole_vector || cb_type_is_dim3(type)
                                  : cb_printer_has_native_vector(printer, type))
    cb_print_parts(printer, parts, type);
  else
    print_braces(printer, parts->blocks, parts->count, type);
}

void cb_print_dim3(CbPrinter *printer, CbBlock *const *parts, guint count) {
  print_aggregate(printer, &(CbSlot){.blocks = (CbBlock **)parts, .count = count},
                  cb_type_find("dim3"));
}

void cb_print_construct(CbPrinter *printer, const CbBlock *construct, CbPrecedence context) {
  gboolean opened = cb_print_open(printer, CB_PRECEDENCE_POSTFIX, context);
  print_aggregate(printer, cb_block_slot(construct, CB_ROLE_VALUES), construct->type);
  cb_print_close(printer, opened);
}

void cb_print_initial_value(CbPrinter *printer, const CbBlock *value, const CbType *type) {
  gboolean braces_will_do =
      !cb_printer_is_cuda(printer) || (printer->in_constant && type->is_vector);
  if (!cb_block_is(value, CB_OP_INITIALIZER) &&
      !(cb_block_is(value, CB_OP_CONSTRUCT) && braces_will_do)) {
    cb_print_converted(printer, value, type, CB_PRECEDENCE_WHOLE);
    return;
  }
  const CbSlot *parts = cb_block_slot(value, CB_ROLE_VALUES);
  CbSpanMark mark = cb_writer_begin_span(printer->out, value);
  print_braces(printer, parts->blocks, parts->count, type);
  cb_writer_end_span(printer->out, mark);
}
