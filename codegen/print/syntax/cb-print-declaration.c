/* Variables, parameters, settings, structs and enums. */
#include "codegen/print/syntax/cb-printer.h"

static const char *cuda_storage(CbSpace space, gboolean is_global) {
  switch (space) {
  case CB_SPACE_SHARED:
    return "__shared__";
  case CB_SPACE_DYNAMIC:
    return "extern __shared__";
  case CB_SPACE_CONSTANT:
    return "__constant__";
  case CB_SPACE_SYMBOL:
    return "__device__";
  case CB_SPACE_MANAGED:
    return "__managed__";
  default: /* static keeps a global from standing in for a library's function of the same name */
    return is_global || space == CB_SPACE_STATIC ? "static" : "";
  }
}

static gboolean is_global(const CbBlock *declaration) {
  return cb_block_is(declaration->parent, CB_OP_GLOBALS);
}

gboolean cb_declaration_is_named_constant(const CbBlock *declaration) {
  return cb_block_is(declaration, CB_OP_SETTING) ||
         (cb_block_is(declaration, CB_OP_DECLARE) && is_global(declaration) &&
          cb_block_space(declaration) == CB_SPACE_LOCAL &&
          (declaration->flags & (CB_BLOCK_CONSTANT | CB_BLOCK_ADDRESSED)) == CB_BLOCK_CONSTANT);
}

static gboolean lives_for_the_whole_run(const CbBlock *declare) {
  return is_global(declare) || cb_block_space(declare) == CB_SPACE_STATIC;
}

static const char *storage(const CbPrinter *printer, const CbBlock *declare) {
  if (cb_printer_is_cuda(printer))
    return cuda_storage(cb_block_space(declare), is_global(declare));
  if (printer->dialect != CB_DIALECT_OPENCL)
    return lives_for_the_whole_run(declare) ? "static" : "";
  return cb_block_space(declare) == CB_SPACE_SHARED ? "__local"
         : lives_for_the_whole_run(declare)         ? "__constant"
                                                    : "";
}

/* Compilers warn of a variable that is never read, and a program in the making has many. */
static void excuse_if_unread(CbPrinter *printer, const CbBlock *declaration) {
  if (cb_usage_reads(printer->usage, declaration) || printer->dialect == CB_DIALECT_OPENCL ||
      cb_block_is(declaration->parent, CB_OP_STRUCT))
    return;
  cb_write(printer->out,
           cb_printer_is_cuda(printer) ? "[[maybe_unused]] " : "__attribute__((unused)) ");
}

static CbAddressSpace pointee_space(const CbPrinter *printer, const CbBlock *declaration) {
  return printer->instance != NULL ? cb_instance_space_in(printer->instance, declaration)
                                   : CB_ADDRESS_UNKNOWN;
}

/* The type as the block's field gives it, without the extents. */
static const CbType *written_type(const CbBlock *declaration) {
  const CbType *type = declaration->type;
  guint rank = cb_block_slot(declaration, CB_ROLE_EXTENTS)->count;
  for (guint i = 0; i < rank && type->kind == CB_TYPE_ARRAY; i++)
    type = type->target;
  return type;
}

static void print_name_and_extents(CbPrinter *printer, const CbBlock *declaration) {
  cb_write_word(printer->out, cb_printer_spell(printer, declaration));
  const CbType *level = declaration->type;
  CB_FOR_EACH (extent, cb_block_slot(declaration, CB_ROLE_EXTENTS)) {
    gboolean is_array = level->kind == CB_TYPE_ARRAY;
    cb_write_open(printer->out, "[");
    if (!cb_block_is_hole(extent))
      cb_print_constant(printer, extent, extent->type);
    else if (is_array && level->length > 0)
      cb_write_format(printer->out, "%zu", level->length);
    cb_write_close(printer->out, "]");
    level = is_array ? level->target : level;
  }
  cb_print_type_end(printer, written_type(declaration));
}

static void print_first_value(CbPrinter *printer, const CbBlock *declare) {
  const CbBlock *value = cb_block_optional(declare, CB_ROLE_VALUE);
  gboolean is_dim3 = cb_type_is_dim3(declare->type) && !cb_block_is(declare->parent, CB_OP_STRUCT);
  if (value == NULL) {
    cb_write(printer->out, is_dim3 && !cb_printer_is_cuda(printer) ? " = {1, 1, 1}" : "");
  } else if (is_dim3 && cb_printer_is_cuda(printer) && cb_block_is(value, CB_OP_CONSTRUCT) &&
             cb_block_slot(value, CB_ROLE_VALUES)->count > 0) {
    CbSpanMark mark = cb_writer_begin_span(printer->out, value);
    cb_print_parts(printer, cb_block_slot(value, CB_ROLE_VALUES), declare->type);
    cb_writer_end_span(printer->out, mark);
  } else {
    cb_write(printer->out, " = ");
    if (lives_for_the_whole_run(declare))
      cb_print_constant(printer, value, declare->type);
    else
      cb_print_initial_value(printer, value, declare->type);
  }
}

void cb_print_declarator(CbPrinter *printer, const CbBlock *declare) {
  print_name_and_extents(printer, declare);
  print_first_value(printer, declare);
}

void cb_print_variable(CbPrinter *printer, const CbBlock *declare) {
  excuse_if_unread(printer, declare);
  cb_write(printer->out, storage(printer, declare));
  cb_print_type_start(printer, written_type(declare), pointee_space(printer, declare));
  cb_print_declarator(printer, declare);
}

void cb_print_parameter(CbPrinter *printer, const CbBlock *parameter) {
  CbSpanMark mark = cb_writer_begin_span(printer->out, parameter);
  const CbType *type = written_type(parameter);
  /* An OpenCL kernel may have to add an offset to its pointer. */
  if (printer->dialect == CB_DIALECT_OPENCL && type->kind == CB_TYPE_POINTER)
    type = type->unqualified;
  cb_print_type_start(printer, type, pointee_space(printer, parameter));
  if (parameter->type->kind == CB_TYPE_POINTER &&
      g_str_equal(cb_block_text(parameter, CB_ROLE_RESTRICT), "yes"))
    cb_write_word(printer->out, cb_printer_is_cuda(printer) ? "__restrict__" : "restrict");
  print_name_and_extents(printer, parameter);
  cb_writer_end_span(printer->out, mark);
}

/* In C, only an enum makes a constant that obeys scopes and may size an array. */
static void print_setting(CbPrinter *printer, const CbBlock *setting) {
  gboolean is_enum = !cb_printer_is_cuda(printer) && setting->type->kind == CB_TYPE_INT;
  if (is_enum) {
    cb_write(printer->out, "enum { ");
  } else {
    excuse_if_unread(printer, setting);
    cb_write(printer->out, cb_printer_is_cuda(printer)             ? "constexpr"
                           : printer->dialect == CB_DIALECT_OPENCL ? "__constant"
                                                                   : "static const");
    cb_print_type(printer, setting->type->unqualified);
  }
  cb_write_word(printer->out, cb_printer_spell(printer, setting));
  cb_write(printer->out, " = ");
  cb_print_constant(printer, cb_block_child(setting, CB_ROLE_VALUE), setting->type);
  cb_write_line(printer->out, is_enum ? " };" : ";");
}

static void print_enumerator(CbPrinter *printer, const CbBlock *enumerator) {
  const CbBlock *value = cb_block_optional(enumerator, CB_ROLE_VALUE);
  cb_write(printer->out, cb_printer_spell(printer, enumerator));
  if (value != NULL) {
    cb_write(printer->out, " = ");
    cb_print_constant(printer, value, cb_type_basic(CB_TYPE_INT));
  }
  cb_write_line(printer->out, ",");
}

static void print_members(CbPrinter *printer, const CbBlock *definition, const char *keyword) {
  const char *name = cb_printer_spell(printer, definition);
  cb_write_format(printer->out, "%s %s%s{", keyword, name, *name != '\0' ? " " : "");
  cb_write_line(printer->out, "");
  cb_writer_indent(printer->out, 1);
  CB_FOR_EACH (member, cb_block_slot(definition, CB_ROLE_BODY))
    cb_print_global(printer, member);
  cb_writer_indent(printer->out, -1);
  cb_write(printer->out, "}");
}

static void print_struct(CbPrinter *printer, const CbBlock *definition) {
  printer->owner = definition;
  print_members(printer, definition, cb_printer_is_cuda(printer) ? "struct" : "typedef struct");
  printer->owner = NULL;
  if (!cb_printer_is_cuda(printer))
    cb_write_format(printer->out, " %s", cb_printer_spell(printer, definition));
  cb_write_line(printer->out, ";");
}

static void print_enum(CbPrinter *printer, const CbBlock *definition) {
  gboolean has_names = FALSE;
  CB_FOR_EACH (member, cb_block_slot(definition, CB_ROLE_BODY))
    has_names |= cb_block_is(member, CB_OP_ENUMERATOR);
  if (has_names) {
    print_members(printer, definition, "enum");
    cb_write_line(printer->out, ";");
  } else { /* C has no empty enum */
    CB_FOR_EACH (comment, cb_block_slot(definition, CB_ROLE_BODY))
      cb_print_global(printer, comment);
  }
}

void cb_print_global(CbPrinter *printer, const CbBlock *global) {
  CbSpanMark mark = cb_writer_begin_span(printer->out, global);
  cb_print_remarks(printer, global);
  switch (cb_declaration_is_named_constant(global) ? CB_OP_SETTING : cb_block_op(global)) {
  case CB_OP_SETTING:
    print_setting(printer, global);
    break;
  case CB_OP_STRUCT:
    print_struct(printer, global);
    break;
  case CB_OP_ENUM:
    print_enum(printer, global);
    break;
  case CB_OP_ENUMERATOR:
    print_enumerator(printer, global);
    break;
  case CB_OP_DECLARE:
    cb_print_variable(printer, global);
    cb_write_line(printer->out, ";");
    break;
  case CB_OP_COMMENT:
    cb_print_comment(printer, global);
    break;
  default:
    cb_write_line(printer->out, CB_GAP ";");
  }
  cb_writer_end_span(printer->out, mark);
}
