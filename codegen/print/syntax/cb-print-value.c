/* Expressions, with the parentheses that C needs and those that -Wall asks for. */
#include <string.h>

#include "blocks/check/cb-query.h"
#include "codegen/print/names/cb-reserved.h"
#include "codegen/print/opencl/cb-print-opencl.h"
#include "codegen/print/syntax/cb-printer.h"
#include "codegen/print/text/cb-literal.h"

gboolean cb_print_open(CbPrinter *printer, CbPrecedence own, CbPrecedence context) {
  if (own < context)
    cb_write_open(printer->out, "(");
  return own < context;
}

void cb_print_close(CbPrinter *printer, gboolean opened) {
  if (opened)
    cb_write_close(printer->out, ")");
}

static void print_operator(CbPrinter *printer, const char *symbol, CbPrecedence precedence) {
  cb_write(printer->out, " ");
  cb_write(printer->out, symbol);
  cb_write_gap(printer->out, precedence);
}

/* Leaves */

static void print_number_text(CbPrinter *printer, const char *text, CbPrecedence context) {
  gboolean is_signed = text[0] == '-' || text[0] == '+';
  gboolean opened =
      cb_print_open(printer, is_signed ? CB_PRECEDENCE_PREFIX : CB_PRECEDENCE_POSTFIX, context);
  const char *long_long = printer->dialect == CB_DIALECT_OPENCL ? strcasestr(text, "ll") : NULL;
  if (long_long != NULL) /* OpenCL's long is as long as it gets */
    cb_write_format(printer->out, "%.*s%s", (int)(long_long - text), text, long_long + 1);
  else
    cb_write(printer->out, text);
  cb_print_close(printer, opened);
}

void cb_print_literal(CbPrinter *printer, CbValue value, CbPrecedence context) {
  g_autofree char *text = cb_value_to_literal(value);
  print_number_text(printer, text, context);
}

static void print_number(CbPrinter *printer, const CbBlock *number, CbPrecedence context) {
  const char *text = cb_block_text(number, CB_ROLE_TEXT);
  if (printer->dialect == CB_DIALECT_OPENCL && number->type->kind == CB_TYPE_DOUBLE)
    cb_helpers_need(printer->helpers, "double");
  print_number_text(printer, number->type->kind != CB_TYPE_ERROR ? text : CB_GAP, context);
}

static void print_builtin_constant(CbPrinter *printer, const CbConstant *constant,
                                   CbPrecedence context) {
  gboolean is_defined =
      printer->dialect == CB_DIALECT_OPENCL
          ? cb_name_is_opencl_macro(constant->name)
          : cb_dialect_has_headers(printer->dialect) || constant->side == CB_SIDE_DEVICE;
  if (!cb_dialect_has_headers(printer->dialect) && !cb_type_is_number(constant->value.type)) {
    cb_write(printer->out, "0");
  } else if (!is_defined) {
    cb_print_literal(printer, constant->value, context);
  } else {
    if (constant->header != NULL)
      cb_helpers_need(printer->helpers, constant->header);
    cb_print_word(printer, constant->name);
  }
}

/* The host of a split program has a __managed__ variable's address, and not its name. */
static void print_managed(CbPrinter *printer, const CbBlock *variable) {
  cb_write(printer->out, "(*");
  cb_print_cast_to(printer, cb_type_pointer(variable->type), variable);
  cb_print_symbol_address(printer, variable);
  cb_write(printer->out, ")");
}

static void print_name(CbPrinter *printer, const CbBlock *name, CbPrecedence context) {
  const CbBlock *declaration = name->declaration;
  const CbConstant *constant = declaration == NULL ? cb_constant_find(cb_block_name(name)) : NULL;
  if (constant != NULL)
    print_builtin_constant(printer, constant, context);
  else if (declaration == NULL)
    cb_write(printer->out, cb_block_name(name));
  else if (printer->instance != NULL && cb_instance_points_to(printer->instance, declaration))
    cb_write_format(printer->out, "(*%s)", cb_printer_spell(printer, declaration));
  else if (printer->dialect == CB_DIALECT_C && cb_block_is(declaration, CB_OP_DECLARE) &&
           cb_block_space(declaration) == CB_SPACE_MANAGED)
    print_managed(printer, declaration);
  else
    cb_write(printer->out, cb_printer_spell(printer, declaration));
}

static void print_bare_thread(CbPrinter *printer, const CbBlock *thread) {
  cb_write(printer->out, cb_block_name(thread));
  cb_write(printer->out, ".");
  cb_write(printer->out, cb_block_text(thread, CB_ROLE_AXIS));
}

static void print_thread(CbPrinter *printer, const CbBlock *thread, CbPrecedence context) {
  gboolean is_cast = !cb_block_is(thread->parent, CB_OP_CAST) && cb_block_sign_matters(thread);
  gboolean opened = is_cast && cb_print_open(printer, CB_PRECEDENCE_PREFIX, context);
  if (is_cast)
    cb_write(printer->out, "(int)");
  print_bare_thread(printer, thread);
  cb_print_close(printer, opened);
}

/* Operators */

static CbOperator binary_operator(const CbBlock *value) {
  return cb_block_is(value, CB_OP_BINARY) ? cb_block_operator(value) : CB_OPERATOR_NONE;
}

static gboolean is_made_of_indices(const CbBlock *value) {
  CbOperator op = binary_operator(value);
  if (op != CB_OPERATOR_ADD && op != CB_OPERATOR_MULTIPLY)
    return cb_block_is(value, CB_OP_THREAD);
  return is_made_of_indices(cb_block_child(value, CB_ROLE_LEFT)) &&
         is_made_of_indices(cb_block_child(value, CB_ROLE_RIGHT));
}

/* CUDA's indices are unsigned already, so a cast that makes them so is not written. */
static const CbBlock *as_written(const CbPrinter *printer, const CbBlock *value) {
  gboolean is_needless = cb_block_is(value, CB_OP_CAST) && value->type->kind == CB_TYPE_UINT &&
                         cb_printer_is_cuda(printer) &&
                         is_made_of_indices(cb_block_child(value, CB_ROLE_VALUE));
  return is_needless ? cb_block_child(value, CB_ROLE_VALUE) : value;
}

static gboolean is_bitwise(CbOperator op) { return op >= CB_OPERATOR_BIT_AND; }

/* C's precedence gives these the meaning of the blocks, but few readers would be sure of that. */
static gboolean needs_clarifying(CbOperator op, const CbBlock *operand, gboolean is_left) {
  if (cb_block_is(operand, CB_OP_UNARY))
    return is_left && cb_block_operator(operand) == CB_OPERATOR_NOT &&
           (cb_operator_is_comparison(op) || is_bitwise(op));
  CbOperator inner = binary_operator(operand);
  if (inner == CB_OPERATOR_NONE)
    return FALSE;
  if (is_bitwise(op) || is_bitwise(inner))
    return inner != op || cb_operator_is_shift(op);
  return (op == CB_OPERATOR_OR && inner == CB_OPERATOR_AND) ||
         (cb_operator_is_comparison(op) && cb_operator_is_comparison(inner));
}

/* The host's compiler warns when a signed number may change by being compared as unsigned. */
static gboolean compares_across_signs(const CbPrinter *printer, const CbBlock *comparison,
                                      const CbBlock *operand) {
  gint64 constant;
  return cb_type_is_unsigned(comparison->working_type) && !cb_type_is_unsigned(operand->type) &&
         printer->dialect == CB_DIALECT_CUDA && printer->owner != NULL &&
         cb_block_side(printer->owner) != CB_SIDE_DEVICE && cb_type_is_integer(operand->type) &&
         !cb_block_evaluate_integer(operand, &constant);
}

/* The enum, or the setting that C makes one of, that `value` names a member of; or NULL. */
static const CbBlock *enum_of(const CbPrinter *printer, const CbBlock *value) {
  const CbBlock *named = value->declaration;
  if (named != NULL && cb_block_is(named, CB_OP_ENUMERATOR))
    return named->parent;
  return named != NULL && cb_dialect_is_host_c(printer->dialect) &&
                 named->type->kind == CB_TYPE_INT && cb_declaration_is_named_constant(named)
             ? named
             : NULL;
}

static gboolean compares_across_enums(const CbPrinter *printer, const CbBlock *comparison) {
  const CbBlock *left = enum_of(printer, cb_block_child(comparison, CB_ROLE_LEFT));
  const CbBlock *right = enum_of(printer, cb_block_child(comparison, CB_ROLE_RIGHT));
  return left != NULL && right != NULL && left != right;
}

static void print_operand(CbPrinter *printer, const CbBlock *binary, CbOperator op, CbRole role) {
  const CbBlock *operand = cb_block_child(binary, role);
  const CbType *type = binary->working_type;
  CbPrecedence context = cb_operator_info(op)->precedence + (role == CB_ROLE_RIGHT);
  if (needs_clarifying(op, as_written(printer, operand), role == CB_ROLE_LEFT))
    context = CB_PRECEDENCE_POSTFIX;
  if (cb_operator_is_logical(op))
    cb_print_condition(printer, operand, context);
  else if (type == NULL || !cb_type_is_integer(type) || cb_operator_is_shift(op))
    cb_print_value(printer, operand, context);
  else if (cb_operator_is_comparison(op) && (compares_across_signs(printer, binary, operand) ||
                                             compares_across_enums(printer, binary)))
    cb_print_cast(printer, operand, type, CB_PRECEDENCE_PREFIX);
  else
    cb_print_converted(printer, operand, type, context);
}

static void print_binary(CbPrinter *printer, const CbBlock *binary, CbPrecedence context) {
  CbOperator op = cb_block_operator(binary);
  const CbOperatorInfo *info = cb_operator_info(op);
  gboolean opened = cb_print_open(printer, info->precedence, context);
  print_operand(printer, binary, op, CB_ROLE_LEFT);
  print_operator(printer, info->symbol, info->precedence);
  print_operand(printer, binary, op, CB_ROLE_RIGHT);
  cb_print_close(printer, opened);
}

static gboolean may_start_with_minus(const CbBlock *value) {
  CbOp op = cb_block_op(value);
  return op == CB_OP_NUMBER || op == CB_OP_UNARY || op == CB_OP_INCREMENT || op == CB_OP_CALL;
}

static void print_unary(CbPrinter *printer, const CbBlock *unary) {
  const CbBlock *operand = cb_block_child(unary, CB_ROLE_VALUE);
  CbOperator op = cb_block_operator(unary);
  cb_write(printer->out, cb_operator_info(op)->symbol);
  if (op == CB_OPERATOR_NOT)
    cb_print_condition(printer, operand, CB_PRECEDENCE_PREFIX);
  else if (operand->type->kind == CB_TYPE_BOOL)
    cb_print_cast(printer, operand, unary->type, CB_PRECEDENCE_PREFIX);
  else /* no two minus signs may touch */
    cb_print_value(printer, operand,
                   may_start_with_minus(operand) ? CB_PRECEDENCE_POSTFIX : CB_PRECEDENCE_PREFIX);
}

static void print_assignment(CbPrinter *printer, const CbBlock *assignment) {
  const CbBlock *target = cb_block_child(assignment, CB_ROLE_TARGET);
  const CbBlock *value = cb_block_child(assignment, CB_ROLE_VALUE);
  const CbType *type = target->type;
  if (cb_block_operator(assignment) != CB_OPERATOR_NONE)
    type = cb_type_is_integer(type) ? assignment->working_type : NULL;
  cb_print_value(printer, target, CB_PRECEDENCE_PREFIX);
  cb_write(printer->out, " ");
  cb_write(printer->out, cb_block_text(assignment, CB_ROLE_OPERATOR));
  cb_write(printer->out, " ");
  cb_print_converted(printer, value, type != NULL ? type : value->type, CB_PRECEDENCE_ASSIGN);
}

static gboolean acts_first(const CbBlock *increment) {
  return g_str_equal(cb_block_text(increment, CB_ROLE_ORDER), "prefix");
}

static void print_increment(CbPrinter *printer, const CbBlock *increment) {
  const char *symbol = cb_block_text(increment, CB_ROLE_OPERATOR);
  gboolean is_prefix = acts_first(increment);
  cb_write(printer->out, is_prefix ? symbol : "");
  cb_print_value(printer, cb_block_child(increment, CB_ROLE_TARGET),
                 is_prefix ? CB_PRECEDENCE_PREFIX : CB_PRECEDENCE_POSTFIX);
  cb_write(printer->out, is_prefix ? "" : symbol);
}

static void print_choice(CbPrinter *printer, const CbBlock *choice) {
  const CbBlock *condition = cb_block_child(choice, CB_ROLE_CONDITION);
  cb_print_condition(printer, condition,
                     is_bitwise(binary_operator(condition)) ? CB_PRECEDENCE_PREFIX
                                                            : CB_PRECEDENCE_OR);
  print_operator(printer, "?", CB_PRECEDENCE_CHOOSE);
  cb_print_converted(printer, cb_block_child(choice, CB_ROLE_LEFT), choice->type, CB_PRECEDENCE_OR);
  print_operator(printer, ":", CB_PRECEDENCE_ASSIGN);
  cb_print_converted(printer, cb_block_child(choice, CB_ROLE_RIGHT), choice->type,
                     CB_PRECEDENCE_CHOOSE);
}

static void print_index(CbPrinter *printer, const CbBlock *element) {
  cb_print_value(printer, cb_block_child(element, CB_ROLE_VALUE), CB_PRECEDENCE_POSTFIX);
  CB_FOR_EACH (index, cb_block_slot(element, CB_ROLE_INDICES)) {
    cb_write_open(printer->out, "[");
    /* -Wall distrusts a subscript of plain char, whose sign differs between machines. */
    if (index->type->kind == CB_TYPE_CHAR && !cb_block_is(index, CB_OP_NUMBER))
      cb_print_cast(printer, index, cb_type_basic(CB_TYPE_INT), CB_PRECEDENCE_WHOLE);
    else
      cb_print_value(printer, index, CB_PRECEDENCE_WHOLE);
    cb_write_close(printer->out, "]");
  }
}

static void print_member(CbPrinter *printer, const CbBlock *member) {
  const CbBlock *whole = cb_block_child(member, CB_ROLE_VALUE);
  gboolean is_pointer = cb_type_is_indexable(whole->type);
  const CbType *type = is_pointer ? whole->type->target : whole->type;
  const char *name = cb_block_name(member);
  /* Parentheses hide the commas of braces from a macro such as assert. */
  cb_print_value(printer, whole, CB_PRECEDENCE_POSTFIX + cb_block_is(whole, CB_OP_CONSTRUCT));
  cb_write(printer->out, is_pointer ? "->" : ".");
  gboolean is_own = type->kind == CB_TYPE_STRUCT && !type->is_builtin;
  cb_write(printer->out, is_own ? cb_spelling_of_member(printer->job->spelling, name) : name);
}

static void print_address(CbPrinter *printer, const CbBlock *place) {
  const CbBlock *variable = cb_block_is(place, CB_OP_NAME) ? place->declaration : NULL;
  if (printer->instance == NULL || variable == NULL || !cb_declaration_is_lifted(variable)) {
    cb_write(printer->out, "&");
    cb_print_value(printer, place, CB_PRECEDENCE_PREFIX);
    return;
  }
  if (variable->type->kind == CB_TYPE_ARRAY) /* its name is a pointer to its first element */
    cb_print_cast_to(printer, cb_type_pointer(variable->type), place);
  cb_print_opencl_address(printer, variable);
}

/* C and C++ give some expressions different types, and OpenCL C turns some arrays into pointers. */
static void print_size(CbPrinter *printer, const CbBlock *size) {
  const CbBlock *value = cb_block_optional(size, CB_ROLE_VALUE);
  const CbType *type = value != NULL ? value->type : size->working_type;
  gboolean keeps_its_type = value != NULL && printer->dialect != CB_DIALECT_OPENCL &&
                            (cb_printer_is_cuda(printer) || value->genus->sort == CB_SORT_PLACE);
  if (type != NULL && printer->dialect == CB_DIALECT_OPENCL && !cb_opencl_has_type(type)) {
    cb_write_format(printer->out, "%zuul", type->size);
    return;
  }
  cb_write(printer->out, "sizeof");
  cb_write_open(printer->out, "(");
  if (keeps_its_type || type == NULL)
    cb_print_value(printer, cb_block_child(size, CB_ROLE_VALUE), CB_PRECEDENCE_WHOLE);
  else
    cb_print_type(printer, type);
  cb_write_close(printer->out, ")");
}

static void print_operation(CbPrinter *printer, const CbBlock *value) {
  switch (cb_block_op(value)) {
  case CB_OP_BOOLEAN:
    cb_print_word(printer, cb_block_text(value, CB_ROLE_TEXT));
    break;
  case CB_OP_STRING:
    cb_write_string(printer->out, cb_block_text(value, CB_ROLE_TEXT));
    break;
  case CB_OP_UNARY:
    print_unary(printer, value);
    break;
  case CB_OP_ASSIGN:
    print_assignment(printer, value);
    break;
  case CB_OP_INCREMENT:
    print_increment(printer, value);
    break;
  case CB_OP_CHOOSE:
    print_choice(printer, value);
    break;
  case CB_OP_INDEX:
    print_index(printer, value);
    break;
  case CB_OP_MEMBER:
    print_member(printer, value);
    break;
  case CB_OP_ADDRESS:
    print_address(printer, cb_block_child(value, CB_ROLE_VALUE));
    break;
  case CB_OP_DEREFERENCE:
    cb_write(printer->out, "*");
    cb_print_value(printer, cb_block_child(value, CB_ROLE_VALUE), CB_PRECEDENCE_PREFIX);
    break;
  case CB_OP_SIZE_OF:
  case CB_OP_SIZE_OF_TYPE:
    print_size(printer, value);
    break;
  case CB_OP_INITIALIZER:
    cb_print_initial_value(printer, value, value->type);
    break;
  default:
    cb_write(printer->out, CB_GAP);
  }
}

static void print_cast_block(CbPrinter *printer, const CbBlock *cast, CbPrecedence context) {
  const CbBlock *value = cb_block_child(cast, CB_ROLE_VALUE);
  if (as_written(printer, cast) == value)
    cb_print_value(printer, value, context);
  else
    cb_print_cast(printer, value, cast->type, context);
}

/* These do not always bind in the text as they do in the blocks, so they see to that themselves. */
static void print_any_value(CbPrinter *printer, const CbBlock *value, CbPrecedence context) {
  switch (cb_block_op(value)) {
  case CB_OP_NUMBER:
    print_number(printer, value, context);
    break;
  case CB_OP_NAME:
    print_name(printer, value, context);
    break;
  case CB_OP_THREAD:
    print_thread(printer, value, context);
    break;
  case CB_OP_BINARY:
    print_binary(printer, value, context);
    break;
  case CB_OP_CAST:
    print_cast_block(printer, value, context);
    break;
  case CB_OP_CONSTRUCT:
    cb_print_construct(printer, value, context);
    break;
  case CB_OP_CALL:
    cb_print_call(printer, value, context);
    break;
  default: {
    gboolean opened = cb_print_open(printer, cb_block_precedence(value), context);
    print_operation(printer, value);
    cb_print_close(printer, opened);
  }
  }
}

void cb_print_value(CbPrinter *printer, const CbBlock *value, CbPrecedence context) {
  CbSpanMark mark = cb_writer_begin_span(printer->out, value);
  if (printer->dialect != CB_DIALECT_OPENCL || !cb_print_opencl_index(printer, value, context))
    print_any_value(printer, value, context);
  cb_writer_end_span(printer->out, mark);
}

/* -Wall takes these for slips when they stand as conditions, and OpenCL C refuses a float. */
static gboolean is_doubtful_condition(const CbPrinter *printer, const CbBlock *value) {
  CbOperator op = binary_operator(value);
  if (op == CB_OPERATOR_MULTIPLY || op == CB_OPERATOR_SHIFT_LEFT)
    return TRUE;
  if (cb_block_is(value, CB_OP_CHOOSE))
    return value->type->kind != CB_TYPE_BOOL;
  return printer->dialect == CB_DIALECT_OPENCL && cb_type_is_floating(value->type);
}

void cb_print_condition(CbPrinter *printer, const CbBlock *value, CbPrecedence context) {
  if (!is_doubtful_condition(printer, value)) {
    cb_print_value(printer, value, context);
    return;
  }
  gboolean opened =
      cb_print_open(printer, CB_PRECEDENCE_EQUALITY, MIN(context, CB_PRECEDENCE_PREFIX));
  cb_print_value(printer, value, CB_PRECEDENCE_SUM);
  print_operator(printer, "!=", CB_PRECEDENCE_EQUALITY);
  cb_write(printer->out, "0");
  cb_print_close(printer, opened);
}
