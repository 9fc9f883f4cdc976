/* Expressions. Blocks convert numbers as C does, so the compiler's own conversions add no block. */
#include "blocks/import/parse/cb-gaps.h"
#include "blocks/import/translate/cb-translator.h"

static CbBlock *operand(CbTranslator *t, CXCursor expression, guint index) {
  return cb_translate_value(t, cb_cursor_operand(expression, index));
}

static gboolean is_number(CXType type) {
  return type.kind >= CXType_Bool && type.kind <= CXType_Double;
}

static gboolean is_null(const CbBlock *value) {
  return cb_block_is_named(value, "NULL") ||
         (cb_block_is(value, CB_OP_NUMBER) && g_str_equal(cb_block_text(value, CB_ROLE_TEXT), "0"));
}

static gboolean is_same_type(CXType a, CXType b) {
  return clang_equalTypes(clang_getUnqualifiedType(a), clang_getUnqualifiedType(b)) != 0;
}

/* C converts between pointers, and from integers, where blocks and C++ want a cast. */
static gboolean needs_pointer_cast(CXType from, CXType to) {
  if (to.kind != CXType_Pointer ||
      clang_getResultType(clang_getPointeeType(to)).kind != CXType_Invalid)
    return FALSE;
  if (from.kind != CXType_Pointer)
    return is_number(from);
  CXType source = clang_getPointeeType(from), target = clang_getPointeeType(to);
  if (clang_isConstQualifiedType(source) && !clang_isConstQualifiedType(target))
    return TRUE;
  return target.kind != CXType_Void && !cb_is_array(source) && !is_same_type(source, target);
}

static CbBlock *translate_implicit(CbTranslator *t, CXCursor expression) {
  g_autoptr(CbCursors) operands = cb_cursor_operands(expression);
  CXType type = clang_getCursorType(expression);
  if (operands->len == 0 && !t->unit->failed)
    return cb_translate_zero(t, type);
  if (operands->len != 1)
    return t->unit->failed ? cb_block_new_hole()
                           : cb_refuse(t, NULL, _("blocks cannot express this expression"));
  CXCursor inner = cb_cursors_get(operands, 0);
  CbBlock *value = cb_translate_value(t, inner);
  if (!is_null(value) && !cb_block_is_hole(value) &&
      needs_pointer_cast(cb_cursor_canonical_type(inner), clang_getCanonicalType(type)))
    return cb_make_cast(cb_translate_type(t, type), value);
  return value;
}

CbBlock *cb_translate_converted(CbTranslator *t, CXCursor expression) {
  CbBlock *value = cb_translate_value(t, expression);
  CXType from = cb_cursor_canonical_type(cb_cursor_strip(expression));
  CXType to = cb_cursor_canonical_type(expression);
  if (!is_number(from) || !is_number(to) || from.kind == to.kind || to.kind == CXType_Bool)
    return value;
  if (cb_block_is(value, CB_OP_NUMBER) && clang_Type_getSizeOf(to) >= (long long)sizeof(int)) {
    cb_block_free(value);
    return cb_translate_constant(expression);
  }
  return cb_make_cast(cb_translate_type(t, clang_getCursorType(expression)), value);
}

CbBlock *cb_translate_binding(CbTranslator *t, CXType type, CXCursor expression) {
  CbBlock *value = cb_translate_value(t, expression);
  return cb_is_alias(type) ? cb_make_address(value) : value;
}

/* The type of such a cast shows no reference, so look at how it is written. */
static gboolean casts_to_reference(const CbTranslator *t, CXCursor cast) {
  const CbToken *token = cb_unit_spelling(t->unit, cb_cursor_start(cast));
  if (token == NULL || cast.kind == CXCursor_CXXFunctionalCastExpr)
    return FALSE;
  while (!cb_token_is_end(token + 1) && !cb_token_is(token + 1, ")") &&
         !cb_token_is(token + 1, ">"))
    token++;
  return cb_token_is(token, "&");
}

static CbBlock *translate_cast(CbTranslator *t, CXCursor cast) {
  CXCursor source = cb_cursor_last_operand(cast);
  CXType type = cb_cursor_canonical_type(cast);
  CbBlock *value = cb_translate_value(t, source);
  if (type.kind == CXType_Void)
    return cb_make_around("evaluate", value);
  if ((type.kind == CXType_Record || cb_is_array(type)) &&
      is_same_type(cb_cursor_canonical_type(source), type))
    return value;
  const CbType *target = cb_translate_type(t, clang_getCursorType(cast));
  if (casts_to_reference(t, cast))
    return cb_make_dereference(cb_make_cast(cb_type_pointer(target), cb_make_address(value)));
  if (is_null(value) && g_str_equal(target->name, "void *")) {
    cb_block_free(value);
    return cb_make_named("name", "NULL");
  }
  gboolean is_cast_already = cb_block_is(value, CB_OP_CAST) &&
                             cb_block_text(value, CB_ROLE_TYPE) == target->unqualified->name;
  return is_cast_already ? value : cb_make_cast(target, value);
}

static CbBlock *translate_unary(CbTranslator *t, CXCursor expression) {
  enum CXUnaryOperatorKind kind = clang_getCursorUnaryOperatorKind(expression);
  const char *symbol = cb_intern(clang_getUnaryOperatorKindSpelling(kind));
  CXType type = cb_cursor_canonical_type(
      kind == CXUnaryOperator_Deref ? expression : cb_cursor_operand(expression, 0));
  CbBlock *value = operand(t, expression, 0), *block;
  if (type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto)
    return value;
  switch (kind) {
  case CXUnaryOperator_AddrOf:
    return cb_make_address(value);
  case CXUnaryOperator_Deref:
    return cb_make_dereference(value);
  case CXUnaryOperator_Plus:
  case CXUnaryOperator_Extension:
    return value;
  case CXUnaryOperator_Minus:
  case CXUnaryOperator_Not:
  case CXUnaryOperator_LNot:
    block = cb_make_around(cb_operator_info(cb_operator_find_unary(symbol))->genus, value);
    break;
  default:
    if (kind > CXUnaryOperator_PreDec) {
      cb_block_free(value);
      return cb_refuse(t, NULL, _("blocks have no operator “%s”"), symbol);
    }
    block = cb_block_new_named("increment");
    cb_block_set_child(block, CB_ROLE_TARGET, value);
    cb_block_set_text(block, CB_ROLE_ORDER, kind >= CXUnaryOperator_PreInc ? "prefix" : "postfix");
  }
  cb_block_set_text(block, CB_ROLE_OPERATOR, symbol);
  return block;
}

static CbBlock *translate_binary(CbTranslator *t, CXCursor expression) {
  enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(expression);
  const char *symbol = cb_intern(clang_getBinaryOperatorKindSpelling(kind));
  CbOperator op = cb_operator_find_binary(symbol, strlen(symbol));
  gboolean assigns = kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign;
  if (kind == CXBinaryOperator_Comma)
    return cb_refuse(t, _("Make its parts separate statements."),
                     _("blocks have no comma operator inside a value"));
  if (!assigns && op == CB_OPERATOR_NONE)
    return cb_refuse(t, NULL, _("blocks have no operator “%s”"), symbol);
  CbBlock *left = operand(t, expression, 0), *right = operand(t, expression, 1);
  return assigns ? cb_make_assign(left, symbol, right) : cb_make_binary(left, op, right);
}

static CbBlock *translate_choice(CbTranslator *t, CXCursor expression) {
  /* The prelude chooses by a template's type. */
  g_autoptr(CbBlock) known = cb_unit_is_ours(t->unit, expression)
                                 ? cb_translate_constant(cb_cursor_operand(expression, 0))
                                 : NULL;
  if (known != NULL && cb_block_is(known, CB_OP_BOOLEAN))
    return operand(t, expression, g_str_equal(cb_block_text(known, CB_ROLE_TEXT), "true") ? 1 : 2);
  CbBlock *block = cb_block_new_named("choose");
  cb_block_set_child(block, CB_ROLE_CONDITION, operand(t, expression, 0));
  cb_block_set_child(block, CB_ROLE_LEFT, operand(t, expression, 1));
  cb_block_set_child(block, CB_ROLE_RIGHT, operand(t, expression, 2));
  return block;
}

static CbBlock *translate_subscript(CbTranslator *t, CXCursor expression) {
  guint array = cb_cursor_canonical_type(cb_cursor_operand(expression, 1)).kind == CXType_Pointer;
  CbBlock *value = operand(t, expression, array);
  return cb_make_index(value, operand(t, expression, 1 - array));
}

/* The prelude has made `sizeof(x)` into `sizeof(*(typeof(x) *)0)`. */
static CbBlock *translate_size_of(CbTranslator *t, CXCursor expression) {
  if (!cb_token_is(cb_unit_spelling(t->unit, cb_cursor_start(expression)), "sizeof")) {
    CbBlock *alignment = cb_translate_constant(expression);
    return alignment != NULL ? alignment
                             : cb_refuse(t, NULL, _("blocks cannot express this expression"));
  }
  CXCursor measured = cb_cursor_strip(cb_cursor_last_operand(expression));
  CXCursor cast = cb_cursor_strip(cb_cursor_operand(measured, 0));
  const CbToken *star = cb_unit_spelling(t->unit, cb_cursor_start(measured));
  if (cb_token_is(star, "*") && cb_token_is(star + 1, "(") && cb_token_is(star + 2, "__typeof__")) {
    CXCursor inner = cb_cursor_operand(cast, 0);
    CXType type = cb_cursor_canonical_type(measured);
    if (inner.kind != CXCursor_ParenExpr ||
        !clang_equalTypes(cb_cursor_canonical_type(inner), type)) {
      CXCursor named = cb_cursor_find(cast, CXCursor_TypeRef);
      gboolean is_alias = clang_equalTypes(cb_cursor_canonical_type(named), type);
      return cb_make_size_of(cb_translate_type(t, is_alias ? clang_getCursorType(named) : type));
    }
    measured = inner;
  }
  /* C's conditions and characters are wider than those of blocks. */
  CXType type = cb_cursor_canonical_type(measured);
  enum CXCursorKind kind = cb_cursor_strip(measured).kind;
  if (kind == CXCursor_CharacterLiteral || kind == CXCursor_BinaryOperator)
    return cb_make_size_of(cb_translate_type(t, type));
  return cb_make_around("size-of", cb_translate_value(t, measured));
}

static gboolean is_thread_variable(const CbTranslator *t, CXCursor declaration) {
  const CbConnector *names = &cb_language_get("thread")->connectors[0];
  return cb_connector_find_choice(names, cb_cursor_name(declaration)) != NULL &&
         cb_unit_is_ours(t->unit, declaration);
}

/* A whole threadIdx or its kin. cb_polish() gives the parts back their sign. */
static CbBlock *translate_thread_variable(CbTranslator *t, CXCursor declaration) {
  CbBlock *whole = cb_translate_zero(t, clang_getCursorType(declaration));
  for (const char *const *axis = (const char *const[]){"x", "y", "z", NULL}; *axis != NULL;
       axis++) {
    CbBlock *part = cb_make_named("thread", cb_cursor_name(declaration));
    cb_block_set_text(part, CB_ROLE_AXIS, *axis);
    cb_block_append(whole, CB_ROLE_VALUES, cb_make_cast(cb_type_basic(CB_TYPE_UINT), part));
  }
  return whole;
}

static CbBlock *translate_prelude_variable(CbTranslator *t, CXCursor declaration) {
  const char *name = cb_cursor_name(declaration);
  if (is_thread_variable(t, declaration))
    return translate_thread_variable(t, declaration);
  if (g_str_equal(name, CB_GAP_OF_ANY_TYPE))
    return cb_block_new_hole();
  if (cb_constant_find(name) != NULL)
    return cb_make_named("name", name);
  const char *attribute = cb_cursor_annotation(declaration, "attribute ");
  if (attribute != NULL)
    return cb_make_call(cb_function_name(t, cb_prelude_find(t, "device_attribute")),
                        cb_make_named("name", attribute), NULL);
  if (clang_isConstQualifiedType(clang_getCursorType(declaration)))
    return cb_translate_constant(declaration);
  if (!clang_isCursorDefinition(declaration))
    return cb_refuse(t, _("Write each output as a statement of its own: cout << ..."),
                     _("blocks cannot express this use of “%s”"), name);
  return NULL;
}

static CbBlock *inlined_argument(const CbFrame *frame, CXCursor parameter) {
  for (guint i = 0; frame->arguments != NULL && i < frame->arguments->len; i++) {
    if (clang_equalCursors(clang_Cursor_getArgument(frame->function, i), parameter))
      return cb_block_copy(frame->arguments->pdata[i]);
  }
  return NULL;
}

static gboolean is_local(CXCursor variable) {
  enum CXCursorKind home = clang_getCursorSemanticParent(variable).kind;
  return variable.kind == CXCursor_ParmDecl || home == CXCursor_FunctionDecl ||
         home == CXCursor_CXXMethod || home == CXCursor_Constructor ||
         home == CXCursor_Destructor || home == CXCursor_ConversionFunction ||
         cb_cursor_has(variable, CXCursor_CUDASharedAttr);
}

static CbBlock *translate_variable(CbTranslator *t, CXCursor variable) {
  CbBlock *block = inlined_argument(t->frame, variable);
  if (block == NULL && !is_local(variable) && cb_unit_is_ours(t->unit, variable))
    block = translate_prelude_variable(t, variable);
  if (block != NULL)
    return block;
  if (cb_is_shared_at_top(variable))
    cb_declare_shared_here(t, variable);
  block = cb_make_named("name", is_local(variable) ? cb_cursor_name(variable)
                                                   : cb_translate_global(t, variable));
  return cb_is_alias_variable(variable) ? cb_make_dereference(block) : block;
}

static CbBlock *translate_reference(CbTranslator *t, CXCursor expression) {
  CXCursor declaration = cb_cursor_target(expression);
  switch (declaration.kind) {
  case CXCursor_VarDecl:
  case CXCursor_ParmDecl:
    return translate_variable(t, declaration);
  case CXCursor_EnumConstantDecl:
    if (g_str_has_prefix(cb_cursor_name(declaration), "cb_") &&
        cb_constant_find(cb_cursor_name(declaration)) != NULL)
      return cb_make_named("name", cb_cursor_name(declaration));
    cb_translate_tag(t, clang_getCursorSemanticParent(declaration));
    return cb_make_named("name", cb_cursor_table_get(t->names, declaration) != NULL
                                     ? cb_cursor_table_get(t->names, declaration)
                                     : cb_cursor_name(declaration));
  case CXCursor_FunctionDecl:
    return cb_translate_function_address(t, declaration);
  default: /* a template's number, which is the only operand */
    if (clang_Cursor_isNull(cb_cursor_operand(expression, 0)))
      return cb_refuse(t, NULL, _("blocks cannot express this use of “%s”"),
                       cb_cursor_name(expression));
    return operand(t, expression, 0);
  }
}

static CbBlock *translate_self(CbTranslator *t) {
  return t->frame->self != NULL ? cb_block_copy(t->frame->self)
                                : cb_refuse(t, NULL, _("blocks cannot express this expression"));
}

CbBlock *cb_translate_object(CbTranslator *t, CXCursor member) {
  CXCursor base = cb_cursor_operand(member, 0);
  if (clang_Cursor_isNull(base))
    return translate_self(t);
  CbBlock *object = cb_translate_value(t, base);
  gboolean is_arrow = cb_cursor_canonical_type(base).kind == CXType_Pointer;
  return is_arrow ? cb_make_dereference(object) : object;
}

/* The part of a dim3 or uint3 that is made of thread indices on the spot, or NULL. */
static CbBlock *thread_part(const CbBlock *object, const char *name) {
  if (!cb_block_is(object, CB_OP_CONSTRUCT) || cb_block_slot(object, CB_ROLE_VALUES)->count != 3)
    return NULL;
  CB_FOR_EACH (part, cb_block_slot(object, CB_ROLE_VALUES)) {
    if (!cb_block_is(cb_block_child(part, CB_ROLE_VALUE), CB_OP_THREAD))
      return NULL;
  }
  gboolean is_builtin = cb_type_find(cb_block_text(object, CB_ROLE_TYPE)) != NULL;
  return is_builtin ? cb_block_item(object, CB_ROLE_VALUES, name[0] - 'x') : NULL;
}

static CbBlock *translate_member(CbTranslator *t, CXCursor expression) {
  CXCursor member = cb_cursor_target(expression);
  if (member.kind != CXCursor_FieldDecl)
    return translate_reference(t, expression);
  CbBlock *object = cb_translate_object(t, expression);
  if (cb_is_transparent(t, clang_getCursorType(clang_getCursorSemanticParent(member))))
    return object;
  CbBlock *part = thread_part(object, cb_cursor_name(member));
  return part != NULL ? cb_block_reduce(object, part)
                      : cb_make_member(object, cb_cursor_name(member));
}

static CbBlock *refuse_expression(CbTranslator *t, CXCursor expression) {
  switch (expression.kind) {
  case CXCursor_CXXThrowExpr:
    return cb_refuse(t, _("Print a message and call exit()."),
                     _("blocks cannot express exceptions"));
  case CXCursor_StmtExpr:
    return cb_refuse(t, _("Make it a function."),
                     _("blocks cannot express statements inside a value"));
  default:
    return cb_refuse(t, NULL, _("blocks cannot express this expression"));
  }
}

static CbBlock *translate(CbTranslator *t, CXCursor expression) {
  switch (expression.kind) {
  case CXCursor_UnexposedExpr:
    return translate_implicit(t, expression);
  case CXCursor_ParenExpr:
    return operand(t, expression, 0);
  case CXCursor_IntegerLiteral:
  case CXCursor_FloatingLiteral:
  case CXCursor_CharacterLiteral:
  case CXCursor_CXXBoolLiteralExpr:
    return cb_translate_number(t, expression);
  case CXCursor_StringLiteral:
    return cb_translate_string(t, expression);
  case CXCursor_GNUNullExpr:
  case CXCursor_CXXNullPtrLiteralExpr:
    return cb_make_named("name", "NULL");
  case CXCursor_DeclRefExpr:
    return translate_reference(t, expression);
  case CXCursor_MemberRefExpr:
    return translate_member(t, expression);
  case CXCursor_LambdaExpr:
    return cb_translate_zero(t, clang_getCursorType(expression));
  case CXCursor_CXXThisExpr:
    return cb_make_address(translate_self(t));
  case CXCursor_ArraySubscriptExpr:
    return translate_subscript(t, expression);
  case CXCursor_UnaryOperator:
    return translate_unary(t, expression);
  case CXCursor_BinaryOperator:
  case CXCursor_CompoundAssignOperator:
    return translate_binary(t, expression);
  case CXCursor_ConditionalOperator:
    return translate_choice(t, expression);
  case CXCursor_CStyleCastExpr:
  case CXCursor_CXXFunctionalCastExpr:
  case CXCursor_CXXStaticCastExpr:
  case CXCursor_CXXReinterpretCastExpr:
  case CXCursor_CXXConstCastExpr:
  case CXCursor_CompoundLiteralExpr:
    return translate_cast(t, expression);
  case CXCursor_UnaryExpr:
    return translate_size_of(t, expression);
  case CXCursor_InitListExpr:
    return cb_translate_braces(t, expression);
  case CXCursor_CXXNewExpr:
    return cb_translate_new(t, expression);
  case CXCursor_CXXDeleteExpr:
    return cb_translate_delete(t, expression);
  case CXCursor_CallExpr:
    return cb_translate_call(t, expression);
  default:
    return refuse_expression(t, expression);
  }
}

CbBlock *cb_translate_value(CbTranslator *t, CXCursor expression) {
  CbPlace outer = cb_enter(t, expression);
  CbBlock *value = cb_is_too_deep(t) ? cb_block_new_hole() : translate(t, expression);
  if (expression.kind != CXCursor_UnexposedExpr)
    value = cb_settings_recognize(t, expression, value);
  cb_block_stamp(value, cb_place_line(t->place));
  cb_leave(t, outer);
  return value;
}
