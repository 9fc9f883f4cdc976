/* Writes blocks as a formula. Each form is a template in which `%role` stands for a slot; a block
 * with no form of its own, or with a name that the form could not carry, is written as `@genus`. */
#include "blocks/formula/cb-expand.h"
#include "blocks/formula/cb-formula.h"
#include "blocks/formula/cb-parser.h"
#include "blocks/tree/cb-walk.h"

typedef struct {
  GString *out;
  guint indent;
} Writer;

static void write_block(Writer *writer, const CbBlock *block, CbPrecedence weakest);
static void write_statement(Writer *writer, const CbBlock *block);

static void put(Writer *writer, const char *text) { g_string_append(writer->out, text); }

static void start_line(Writer *writer) {
  g_string_append_printf(writer->out, "\n%*s", (int)(2 * writer->indent), "");
}

static void write_stack(Writer *writer, const CbSlot *stack) {
  put(writer, "{");
  writer->indent++;
  CB_FOR_EACH (statement, stack) {
    start_line(writer);
    write_statement(writer, statement);
  }
  writer->indent--;
  if (stack->count > 0)
    start_line(writer);
  put(writer, "}");
}

static void write_list(Writer *writer, const CbSlot *list, gboolean in_brackets) {
  for (guint i = 0; i < list->count; i++) {
    put(writer, in_brackets ? "[" : i > 0 ? ", " : "");
    write_block(writer, list->blocks[i], CB_PRECEDENCE_ASSIGN);
    put(writer, in_brackets ? "]" : "");
  }
}

static gboolean is_plain_name(const char *name) {
  return cb_name_is_valid(name) && !cb_word_is_reserved(name);
}

static void write_generic(Writer *writer, const CbBlock *block) {
  g_string_append_printf(writer->out, "@%s", block->genus->name);
  guint written = 0;
  for (guint i = 0; i < block->genus->n_connectors; i++) {
    const CbSlot *slot = &block->slots[i];
    CbConnectorKind kind = block->genus->connectors[i].kind;
    if (kind == CB_CONNECTOR_STACK)
      continue;
    put(writer, written++ > 0 ? ", " : "(");
    put(writer, kind == CB_CONNECTOR_LIST ? "[" : "");
    if (kind != CB_CONNECTOR_FIELD)
      write_list(writer, slot, FALSE);
    else if (is_plain_name(slot->text) && block->genus->connectors[i].field != CB_FIELD_TEXT)
      put(writer, slot->text);
    else
      cb_append_string_literal(writer->out, slot->text);
    put(writer, kind == CB_CONNECTOR_LIST ? "]" : "");
  }
  put(writer, written > 0 ? ")" : "");
  for (guint i = 0; i < block->genus->n_connectors; i++) {
    if (block->genus->connectors[i].kind == CB_CONNECTOR_STACK) {
      put(writer, " ");
      write_stack(writer, &block->slots[i]);
    }
  }
}

/* How tightly an operand must bind to need no parentheses. */
static CbPrecedence operand_precedence(const CbBlock *block, guint slot) {
  CbPrecedence own = cb_block_precedence(block);
  switch (cb_block_op(block)) {
  case CB_OP_BINARY:
    return slot == 0 ? own : own + 1;
  case CB_OP_ASSIGN:
  case CB_OP_CHOOSE:
    return slot == 0 ? CB_PRECEDENCE_OR : CB_PRECEDENCE_ASSIGN;
  case CB_OP_CAST:
  case CB_OP_DEREFERENCE:
    return CB_PRECEDENCE_PREFIX;
  case CB_OP_UNARY: /* so that no two signs run together */
  case CB_OP_ADDRESS:
  case CB_OP_INCREMENT:
  case CB_OP_INDEX:
  case CB_OP_MEMBER:
    return CB_PRECEDENCE_POSTFIX;
  default:
    return CB_PRECEDENCE_ASSIGN;
  }
}

static void write_form(Writer *writer, const CbBlock *block, const char *form) {
  for (const char *at = form; *at != '\0';) {
    if (*at != '%') {
      g_string_append_c(writer->out, *at++);
      continue;
    }
    g_autofree char *name = g_strndup(at + 1, strspn(at + 1, G_CSET_a_2_z));
    at += 1 + strlen(name);
    guint index = (guint)cb_genus_find_slot(block->genus, name);
    const CbConnector *connector = &block->genus->connectors[index];
    const CbSlot *slot = &block->slots[index];
    if (connector->kind == CB_CONNECTOR_FIELD)
      put(writer, slot->text);
    else if (connector->kind == CB_CONNECTOR_SOCKET)
      write_block(writer, slot->blocks[0], operand_precedence(block, index));
    else if (connector->kind == CB_CONNECTOR_LIST)
      write_list(writer, slot, connector->style == CB_LIST_BRACKETS);
    else
      write_stack(writer, slot);
  }
}

static gboolean has_text(const CbBlock *block, CbRole role, const char *text) {
  return g_str_equal(cb_block_text(block, role), text);
}

static const char *declaration_form(const CbBlock *block) {
  gboolean has_value = cb_block_optional(block, CB_ROLE_VALUE) != NULL;
  if (block->parent != NULL && cb_block_is(block->parent, CB_OP_FOR) &&
      cb_block_connector(block)->kind == CB_CONNECTOR_LIST &&
      cb_block_slot(block->parent, CB_ROLE_START)->count > 1)
    return NULL;
  if (cb_block_space(block) == CB_SPACE_LOCAL)
    return has_value ? "%type %name%extents = %value" : "%type %name%extents";
  if (cb_block_is(block, CB_OP_DECLARE) && cb_block_space(block) == CB_SPACE_MANAGED)
    return NULL;
  return has_value ? "%space %type %name%extents = %value" : "%space %type %name%extents";
}

static gboolean is_in_function_head(const CbBlock *parameter) {
  return parameter->parent != NULL && !cb_block_is(parameter->parent, CB_OP_LOOSE);
}

static const char *statement_form(const CbBlock *block) {
  switch (cb_block_op(block)) {
  case CB_OP_MAIN:
    return "main(%parameters) %body";
  case CB_OP_KERNEL:
    return cb_block_slot(block, CB_ROLE_BOUNDS)->count > 0
               ? "kernel %name(%parameters) bounds(%bounds) %body"
               : "kernel %name(%parameters) %body";
  case CB_OP_FUNCTION:
    return cb_block_side(block) == CB_SIDE_HOST ? "%type %name(%parameters) %body"
                                                : "%side %type %name(%parameters) %body";
  case CB_OP_PARAMETER:
    return !is_in_function_head(block)               ? NULL
           : has_text(block, CB_ROLE_RESTRICT, "no") ? "%type %name%extents"
                                                     : "restrict %type %name%extents";
  case CB_OP_SETTING:
    return "setting %type %name = %value";
  case CB_OP_DECLARE:
  case CB_OP_ARRAY:
    return declaration_form(block);
  case CB_OP_SCOPE:
    return "%body";
  case CB_OP_IF:
    return block->genus->role_slots[CB_ROLE_ELSE] < 0 ? "if (%condition) %body"
                                                      : "if (%condition) %body else %else";
  case CB_OP_WHILE:
    return "while (%condition) %body";
  case CB_OP_DO:
    return "do %body while (%condition);";
  case CB_OP_FOR:
    return has_text(block, CB_ROLE_UNROLL, "none")
               ? "for (%start; %condition; %step) %body"
               : "for (%start; %condition; %step) unroll(%unroll) %body";
  case CB_OP_SWITCH:
    return "switch (%value) %body";
  case CB_OP_BREAK:
    return "break";
  case CB_OP_CONTINUE:
    return "continue";
  case CB_OP_RETURN:
    return cb_block_optional(block, CB_ROLE_VALUE) != NULL ? "return %value" : "return";
  default:
    return NULL;
  }
}

static const char *form_of(const CbBlock *block) {
  CbValue number;
  switch (cb_block_op(block)) {
  case CB_OP_HOLE:
    return "?";
  case CB_OP_NUMBER:
    return cb_value_parse(cb_block_text(block, CB_ROLE_TEXT), &number) ? "%text" : NULL;
  case CB_OP_BOOLEAN:
    return "%text";
  case CB_OP_NAME:
    return "%name";
  case CB_OP_THREAD:
    return "%name.%axis";
  case CB_OP_UNARY:
    return cb_block_is(cb_block_child(block, CB_ROLE_VALUE), CB_OP_NUMBER) ? "%operator(%value)"
                                                                           : "%operator%value";
  case CB_OP_BINARY:
    return "%left %operator %right";
  case CB_OP_ASSIGN:
    return "%target %operator %value";
  case CB_OP_INCREMENT:
    return has_text(block, CB_ROLE_ORDER, "prefix") ? "%operator%target" : "%target%operator";
  case CB_OP_CHOOSE:
    return "%condition ? %left : %right";
  case CB_OP_CAST:
    return "(%type)%value";
  case CB_OP_INDEX:
    return "%value%indices";
  case CB_OP_MEMBER:
    return "%value.%name";
  case CB_OP_ADDRESS:
    return "&%value";
  case CB_OP_DEREFERENCE:
    return "*%value";
  case CB_OP_SIZE_OF:
    return "sizeof(%value)";
  case CB_OP_SIZE_OF_TYPE:
    return "sizeof(%type)";
  case CB_OP_CONSTRUCT:
    return "%type{%values}";
  case CB_OP_INITIALIZER:
    return "{%values}";
  case CB_OP_CALL:
    return "%name(%arguments)";
  default:
    return statement_form(block);
  }
}

/* Whether the parser would read its name and type back as what they are. */
static gboolean is_plain(const CbBlock *block) {
  const CbGenus *genus = block->genus;
  if (genus->role_slots[CB_ROLE_NAME] >= 0 && !is_plain_name(cb_block_name(block)))
    return FALSE;
  if (genus->role_slots[CB_ROLE_TYPE] < 0)
    return TRUE;
  const char *type = cb_block_text(block, CB_ROLE_TYPE);
  if (genus->op == CB_OP_CONSTRUCT)
    return cb_name_is_valid(type);
  return cb_type_parse(type, NULL) != NULL ||
         (genus->kind != CB_GENUS_VALUE && is_plain_name(type));
}

/* `sqrt(x)` reads better than the block's generic form, and folds back into it. */
static CbBlock *as_call(const CbBlock *block) {
  const CbGenus *genus = block->genus;
  if (genus->n_expansions == 0 || !genus->expansions[0].folds || genus->kind == CB_GENUS_COMMAND ||
      !g_str_has_prefix(genus->expansions[0].formula, "$function("))
    return NULL;
  g_autoptr(CbNames) names = cb_names_new(block);
  return cb_expand(cb_block_copy(block), names);
}

static void write_block(Writer *writer, const CbBlock *block, CbPrecedence weakest) {
  gboolean parenthesise = cb_block_precedence(block) < weakest;
  const char *form = is_plain(block) ? form_of(block) : NULL;
  g_autoptr(CbBlock) call = as_call(block);
  put(writer, parenthesise ? "(" : "");
  if (call != NULL)
    write_block(writer, call, weakest);
  else if (cb_block_is(block, CB_OP_STRING))
    cb_append_string_literal(writer->out, cb_block_text(block, CB_ROLE_TEXT));
  else if (form != NULL)
    write_form(writer, block, form);
  else
    write_generic(writer, block);
  put(writer, parenthesise ? ")" : "");
}

static void write_statement(Writer *writer, const CbBlock *block) {
  write_block(writer, block, CB_PRECEDENCE_ASSIGN);
  put(writer, cb_genus_has_stack(block->genus) ? "" : ";");
}

char *cb_formula_write(const CbBlock *block) {
  Writer writer = {g_string_new(NULL), 0};
  if (cb_block_is(block, CB_OP_PROGRAM) || cb_block_is(block, CB_OP_LOOSE)) {
    CB_FOR_EACH (item, cb_block_slot(block, CB_ROLE_BODY)) {
      if (cb_block_is(item, CB_OP_LOOSE))
        write_generic(&writer, item);
      else
        write_statement(&writer, item);
      put(&writer, "\n");
    }
  } else if (block->genus->kind >= CB_GENUS_VALUE) {
    write_block(&writer, block, CB_PRECEDENCE_ASSIGN);
  } else {
    g_autoptr(CbBlock) alone = cb_block_copy(block);
    write_statement(&writer, alone);
  }
  return g_string_free(writer.out, FALSE);
}
