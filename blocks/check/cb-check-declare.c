/* Settings, structs, variables, arrays and parameters. */
#include "blocks/check/cb-checker.h"

#include <math.h>

#include "blocks/tree/cb-names.h"

/* Past this, a linker gives up on a program's fixed data. */
#define MAX_FIXED_BYTES ((gsize)1 << 30)
#define MAX_PARAMETER_BYTES 4096
/* With the parts of its parts. This bounds all the code that goes through a struct. */
#define MAX_PARTS 1023

static const CbType *no_type(void) { return cb_type_basic(CB_TYPE_ERROR); }

static gboolean is_too_large(const CbType *type) {
  for (; type != NULL; type = type->target)
    if (type->size > MAX_FIXED_BYTES)
      return TRUE;
  return FALSE;
}

const CbType *cb_check_type_text(CbChecker *checker, const CbBlock *block, const char *text) {
  const CbType *type = cb_type_parse(text, checker->structs);
  if (type != NULL && strstr(type->name, "[]") == NULL && !is_too_large(type))
    return type;
  return cb_checker_fail(
      checker, CB_DIAGNOSTIC_UNKNOWN_NAME, block,
      cb_checker_suggest(
          checker, checker->structs, text,
          _("Choose a type such as int or float. A struct must stand above its first use among the globals.")),
      _("“%s” is not a type"), text);
}

static const CbType *check_object_type(CbChecker *checker, const CbBlock *block) {
  const CbType *type = cb_check_type_text(checker, block, cb_block_text(block, CB_ROLE_TYPE));
  if (type->kind != CB_TYPE_VOID && type->kind != CB_TYPE_ARRAY)
    return type;
  return cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_TYPE, block,
                         _("Choose a type such as int or float; an array's sizes follow its name."),
                         _("“%s” cannot have the type %s"), cb_block_name(block), type->name);
}

/* C++ does not let a const float into a size, even one whose value is plain to see. */
static gboolean is_strictly_constant(const CbBlock *value, CbValue *constant) {
  CB_WALK (walk, value) {
    const CbBlock *declaration = walk.block->declaration;
    if (cb_block_is(walk.block, CB_OP_SIZE_OF))
      cb_walk_skip(&walk);
    if (declaration != NULL && cb_block_is(declaration, CB_OP_DECLARE) &&
        cb_type_is_floating(declaration->type))
      return FALSE;
  }
  return cb_block_evaluate(value, constant);
}

gboolean cb_check_constant(CbChecker *checker, const CbBlock *value, CbValue *constant) {
  if (is_strictly_constant(value, constant))
    return TRUE;
  CB_WALK (walk, value)
    if (cb_is_error(walk.block->type))
      return FALSE;
  cb_checker_fail(
      checker, CB_DIAGNOSTIC_NOT_CONSTANT, value,
      _("Build it from numbers and settings alone, without overflow. Only host, device and dynamic shared arrays can take their size from a variable."),
      _("%s must be known before the program runs, but %s is not"),
      _(cb_block_connector(value)->description), cb_checker_quote(checker, value));
  return FALSE;
}

static void set_constant(CbBlock *declaration, CbValue value) {
  declaration->constant = cb_value_convert(value, declaration->type);
  declaration->flags |= CB_BLOCK_CONSTANT;
}

static void check_setting(CbChecker *checker, CbBlock *setting) {
  const CbType *type = check_object_type(checker, setting);
  CbBlock *value = cb_block_child(setting, CB_ROLE_VALUE);
  if (!cb_is_error(type) && (!cb_type_is_number(type) || type->qualifiers != 0 || type->is_enum))
    type = cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_TYPE, setting,
                           _("Choose a type such as int or float."),
                           _("a setting is a plain number, not %s"), type->name);
  setting->type = type;
  CbValue constant;
  if (cb_is_error(cb_check_sort(checker, value,
                                cb_type_is_integer(type) ? CB_SORT_INTEGER : CB_SORT_NUMBER)) ||
      cb_is_error(type) || !cb_check_constant(checker, value, &constant)) {
    setting->type = no_type();
    return;
  }
  set_constant(setting, constant);
  gboolean is_cut = cb_type_is_integer(type) &&
                    cb_value_convert(setting->constant, constant.type).integer != constant.integer;
  if (is_cut || isinf(setting->constant.real) > isinf(constant.real))
    cb_checker_fail(checker, CB_DIAGNOSTIC_INTEGER_OVERFLOW, value,
                    _("Use a smaller value, or a wider type such as long long."),
                    _("%s does not fit in %s"), cb_checker_quote(checker, value), type->name);
}

static void check_enum(CbChecker *checker, CbBlock *block) {
  CbValue next = {.type = cb_type_basic(CB_TYPE_LLONG)};
  CB_FOR_EACH (enumerator, cb_block_slot(block, CB_ROLE_BODY)) {
    if (!cb_block_is(enumerator, CB_OP_ENUMERATOR) || !cb_block_is_live(enumerator))
      continue;
    const CbBlock *value = cb_block_optional(enumerator, CB_ROLE_VALUE);
    CbValue given;
    if (value != NULL && cb_check_role(checker, enumerator, CB_ROLE_VALUE) &&
        cb_check_constant(checker, value, &given))
      next = cb_value_convert(given, next.type);
    if (next.integer != (gint32)next.integer)
      cb_checker_fail(checker, CB_DIAGNOSTIC_INTEGER_OVERFLOW, enumerator,
                      _("Use a setting of a wider type."), _("%s does not fit in %s"),
                      cb_block_name(enumerator), "int");
    enumerator->type = cb_type_basic(CB_TYPE_INT);
    set_constant(enumerator, next);
    cb_checker_declare(checker, enumerator);
    next.integer = enumerator->constant.integer + 1;
  }
}

static gsize length_from_value(const CbBlock *declaration) {
  const CbBlock *value = cb_block_child(declaration, CB_ROLE_VALUE);
  if (cb_block_is(value, CB_OP_STRING))
    return strlen(cb_block_text(value, CB_ROLE_TEXT)) + 1;
  return cb_block_is(value, CB_OP_INITIALIZER) ? cb_block_slot(value, CB_ROLE_VALUES)->count : 0;
}

/* 0 after an error. */
static gsize check_fixed_extent(CbChecker *checker, const CbBlock *declaration, guint axis) {
  CbBlock *extent = cb_block_slot(declaration, CB_ROLE_EXTENTS)->blocks[axis];
  if (axis == 0 && cb_block_is_hole(extent) && length_from_value(declaration) > 0)
    return length_from_value(declaration);
  CbValue length;
  if (cb_is_error(cb_check_sort(checker, extent, CB_SORT_INTEGER)) ||
      !cb_check_constant(checker, extent, &length))
    return 0;
  if (length.integer > 0)
    return (gsize)length.integer;
  cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_TYPE, extent,
                  _("An array needs at least one element."), _("the size of “%s” is not positive"),
                  cb_block_name(declaration));
  return 0;
}

static const CbType *check_fixed_type(CbChecker *checker, const CbBlock *declaration) {
  const CbType *type = check_object_type(checker, declaration);
  for (guint axis = cb_block_slot(declaration, CB_ROLE_EXTENTS)->count; axis-- > 0;) {
    gsize length = check_fixed_extent(checker, declaration, axis);
    type = length > 0 ? cb_type_array(type, length) : no_type();
  }
  if (!is_too_large(type))
    return type;
  return cb_checker_fail(checker, CB_DIAGNOSTIC_LIMIT, declaration,
                         _("Use a host or device array, which is allocated when the program runs."),
                         _("“%s” is larger than the 1 GiB that a fixed array may have"),
                         cb_block_name(declaration));
}

/* The type of an array whose extents are worked out when the program runs. */
static const CbType *flat_type(const CbType *element, const CbBlock *declaration) {
  for (guint axis = 0; axis < cb_block_slot(declaration, CB_ROLE_EXTENTS)->count; axis++)
    element = cb_type_array(element, 0);
  return element;
}

static gboolean points_to_itself(const CbBlock *member, const char *owner) {
  const char *text = cb_block_text(member, CB_ROLE_TYPE);
  return g_str_has_prefix(text, owner) && g_str_equal(text + strlen(owner), " *") &&
         cb_block_slot(member, CB_ROLE_EXTENTS)->count == 0;
}

static gboolean check_member(CbChecker *checker, CbBlock *member, const char *owner,
                             GArray *members) {
  guint errors = checker->diagnostics->len;
  CbMember part = {cb_block_name(member),
                   points_to_itself(member, owner) ? NULL : check_fixed_type(checker, member), 0};
  if (cb_block_space(member) != CB_SPACE_LOCAL ||
      cb_block_optional(member, CB_ROLE_VALUE) != NULL ||
      (part.type != NULL && (part.type->qualifiers != 0 ||
                             cb_type_element(part.type) == cb_type_find("cudaDeviceProp"))))
    cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_PLACE, member,
                    _("Give it only a plain type and a name."),
                    _("“%s” cannot be a part of a struct as it is"), part.name);
  gboolean is_taken = !cb_name_is_valid(part.name) || part.name == owner ||
                      g_hash_table_contains(checker->structs, part.name);
  for (guint i = 0; i < members->len; i++)
    is_taken |= g_array_index(members, CbMember, i).name == part.name;
  if (is_taken)
    cb_checker_fail(checker, CB_DIAGNOSTIC_DUPLICATE_NAME, member, _("Choose another name."),
                    _("a part of this struct cannot be called “%s”"), part.name);
  g_array_append_val(members, part);
  return checker->diagnostics->len == errors;
}

static guint count_parts(const CbType *type) {
  type = cb_type_element(type);
  guint count = type->n_members;
  for (guint i = 0; i < type->n_members; i++)
    count += count_parts(type->members[i].type);
  return count;
}

static void check_struct(CbChecker *checker, CbBlock *block) {
  const char *name = cb_block_name(block);
  g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(CbMember));
  g_autoptr(GPtrArray) blocks = g_ptr_array_new();
  gboolean is_sound = cb_checker_claim_name(checker, block);
  guint parts = 0;
  CB_FOR_EACH (member, cb_block_slot(block, CB_ROLE_BODY)) {
    if (cb_block_is(member, CB_OP_UNKNOWN))
      cb_check_unknown(checker, member);
    if (cb_block_is(member, CB_OP_DECLARE) && cb_block_is_live(member)) {
      is_sound &= check_member(checker, member, name, members);
      g_ptr_array_add(blocks, member);
      const CbType *type = g_array_index(members, CbMember, members->len - 1).type;
      parts += 1 + (type != NULL ? count_parts(type) : 0);
    }
    if (parts > MAX_PARTS) {
      cb_checker_fail(checker, CB_DIAGNOSTIC_LIMIT, block,
                      _("Use arrays for parts that are alike."),
                      _("“%s” has more than %d parts, counting those of the structs inside it"),
                      name, MAX_PARTS);
      is_sound = FALSE;
      break;
    }
  }
  if (members->len == 0 || cb_type_parse(name, NULL) != NULL) {
    cb_checker_fail(
        checker, CB_DIAGNOSTIC_WRONG_TYPE, block, NULL,
        _("a struct needs at least one variable inside it, and a name that no type has"));
    return;
  }
  block->type =
      is_sound ? cb_type_struct(name, (CbMember *)members->data, members->len) : no_type();
  for (guint i = 0; i < block->type->n_members; i++)
    ((CbBlock *)blocks->pdata[i])->type = block->type->members[i].type;
  g_hash_table_insert(checker->structs, (gpointer)name, (gpointer)block->type);
}

static void check_space(CbChecker *checker, const CbBlock *declaration) {
  CbSpace space = cb_block_space(declaration);
  const char *name = cb_block_name(declaration);
  gboolean is_shared = space == CB_SPACE_SHARED || space == CB_SPACE_DYNAMIC;
  if (space != CB_SPACE_LOCAL && cb_block_is(declaration->parent, CB_OP_FOR) &&
      cb_block_connector(declaration)->kind == CB_CONNECTOR_LIST)
    cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_PLACE, declaration, _("Move it above the loop."),
                    _("only a plain variable can start a loop"));
  else if (is_shared && checker->side != CB_SIDE_DEVICE)
    cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_PLACE, declaration, _("Move it into a kernel."),
                    _("“%s” is shared memory, which exists only inside a kernel"), name);
  else if (space == CB_SPACE_STATIC)
    cb_checker_allow_side(checker, declaration, CB_SIDE_HOST, NULL);
  else if (!is_shared && space != CB_SPACE_LOCAL && checker->function != NULL)
    cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_PLACE, declaration,
                    _("Move it into a “settings and globals” block."),
                    _("“%s” belongs to the whole program, so it cannot stand in a function"), name);
}

static gboolean is_fixed_before_the_run(const CbBlock *value, CbSpace space) {
  CbValue constant;
  gboolean on_host = space <= CB_SPACE_STATIC;
  if (!cb_block_is(value, CB_OP_INITIALIZER) &&
      !(on_host && cb_block_is(value, CB_OP_CONSTRUCT) && !value->type->is_vector))
    return cb_is_error(value->type) || cb_is_null_pointer(value) ||
           cb_block_evaluate(value, &constant) || (on_host && cb_block_is(value, CB_OP_STRING));
  CB_FOR_EACH (part, cb_block_slot(value, CB_ROLE_VALUES))
    if (!is_fixed_before_the_run(part, space))
      return FALSE;
  return TRUE;
}

static void check_first_value(CbChecker *checker, CbBlock *declaration, CbBlock *value) {
  CbSpace space = cb_block_space(declaration);
  const CbType *type = declaration->type;
  const char *name = cb_block_name(declaration);
  cb_check_initial(checker, value, type, name);
  gboolean is_device_text = cb_block_is(value, CB_OP_STRING) && type->kind == CB_TYPE_ARRAY;
  CbValue constant;
  if (space == CB_SPACE_SHARED || space == CB_SPACE_DYNAMIC)
    cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_PLACE, value,
                    _("Let one thread set it, and then sync the threads."),
                    _("shared memory cannot have a first value"));
  else if ((checker->function == NULL || space == CB_SPACE_STATIC) && !is_device_text &&
           !is_fixed_before_the_run(value, space))
    cb_checker_fail(checker, CB_DIAGNOSTIC_NOT_CONSTANT, value,
                    _("Use numbers and settings alone, or set it in the main program."),
                    _("the first value of “%s” must be known before the program runs"), name);
  else if (space <= CB_SPACE_STATIC && type->qualifiers == CB_QUALIFIER_CONST &&
           cb_type_is_number(type) &&
           (cb_type_is_floating(type) ? cb_block_evaluate(value, &constant)
                                      : is_strictly_constant(value, &constant)))
    set_constant(declaration, constant);
}

gboolean cb_type_holds_dim3(const CbType *type) {
  type = cb_type_element(type);
  for (guint i = 0; type->kind == CB_TYPE_STRUCT && i < type->n_members; i++)
    if (cb_type_holds_dim3(type->members[i].type))
      return TRUE;
  return type->canonical == cb_type_find("dim3");
}

static void check_suits_space(CbChecker *checker, const CbBlock *declaration) {
  CbSpace space = cb_block_space(declaration);
  const CbType *type = declaration->type;
  if (space > CB_SPACE_STATIC &&
      (cb_type_holds_dim3(type) ||
       (space == CB_SPACE_MANAGED && (type->qualifiers & CB_QUALIFIER_CONST))))
    cb_checker_fail(
        checker, CB_DIAGNOSTIC_WRONG_TYPE, declaration,
        _("This memory cannot hold a dim3, so use uint3; and managed memory cannot be const."),
        _("“%s” cannot have the type %s"), cb_block_name(declaration), type->name);
}

static void check_variable(CbChecker *checker, CbBlock *declaration) {
  check_space(checker, declaration);
  const CbSlot *extents = cb_block_slot(declaration, CB_ROLE_EXTENTS);
  if (cb_block_space(declaration) != CB_SPACE_DYNAMIC) {
    declaration->type = check_fixed_type(checker, declaration);
  } else if (extents->count == 0) {
    cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_TYPE, declaration,
                    _("Add an empty size; the launch gives the bytes."),
                    _("dynamic shared memory must be an array"));
  } else {
    for (guint axis = cb_block_is_hole(extents->blocks[0]); axis < extents->count; axis++)
      cb_check_sort(checker, extents->blocks[axis], CB_SORT_INTEGER);
    declaration->type = flat_type(check_object_type(checker, declaration), declaration);
  }
  check_suits_space(checker, declaration);
  if (cb_block_space(declaration) == CB_SPACE_SHARED)
    cb_check_note_need(checker, declaration);
  CbBlock *value = cb_block_optional(declaration, CB_ROLE_VALUE);
  if (value != NULL)
    check_first_value(checker, declaration, value);
  else if (declaration->type->qualifiers & CB_QUALIFIER_CONST)
    cb_checker_fail(checker, CB_DIAGNOSTIC_EMPTY_SOCKET, declaration,
                    _("Give it a value, or remove the const."),
                    _("“%s” is const, so it needs its value here"), cb_block_name(declaration));
}

static void check_array(CbChecker *checker, CbBlock *array) {
  cb_checker_allow_side(checker, array, CB_SIDE_HOST, NULL);
  const CbType *element = check_object_type(checker, array);
  if (element->qualifiers != 0)
    element = cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_TYPE, array,
                              _("Remove the const or volatile."), _("“%s” cannot have the type %s"),
                              cb_block_name(array), element->name);
  array->type = flat_type(element, array);
  cb_check_role(checker, array, CB_ROLE_EXTENTS);
  gint64 length = 0;
  CB_FOR_EACH (extent, cb_block_slot(array, CB_ROLE_EXTENTS))
    if (cb_block_evaluate_integer(extent, &length) && length < 0)
      cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_TYPE, extent,
                      _("An array needs at least one element."),
                      _("the size of “%s” is not positive"), cb_block_name(array));
  /* Lowering flattens indices in int. */
  if (cb_type_rank(array->type) > 1 && cb_block_constant_length(array, -1, &length) &&
      length > G_MAXINT32)
    cb_checker_fail(checker, CB_DIAGNOSTIC_INTEGER_OVERFLOW, array,
                    _("Make it smaller, or use one dimension with a size_t index."),
                    _("“%s” has more elements than an int can count"), cb_block_name(array));
}

void cb_check_declaration(CbChecker *checker, CbBlock *declaration) {
  CbOp op = cb_block_op(declaration);
  if (op == CB_OP_STRUCT || op == CB_OP_ENUM) {
    (op == CB_OP_STRUCT ? check_struct : check_enum)(checker, declaration);
    return;
  }
  /* As in C, the name is in scope in its own first value. */
  cb_checker_declare(checker, declaration);
  checker->declaring = declaration;
  (op == CB_OP_SETTING ? check_setting
   : op == CB_OP_ARRAY ? check_array
                       : check_variable)(checker, declaration);
  checker->declaring = NULL;
}

static const CbType *check_parameter_type(CbChecker *checker, CbBlock *parameter) {
  if (!cb_block_is(parameter, CB_OP_PARAMETER))
    return cb_checker_fail(checker, CB_DIAGNOSTIC_EMPTY_SOCKET, parameter,
                           _("Drop a parameter block here, or remove the socket."),
                           _("a parameter is missing"));
  const CbSlot *extents = cb_block_slot(parameter, CB_ROLE_EXTENTS);
  const CbType *type = check_object_type(checker, parameter);
  /* `float a[]` says no more than a pointer does. */
  type = extents->count == 1 && cb_block_is_hole(extents->blocks[0]) ? cb_type_pointer(type)
                                                                     : flat_type(type, parameter);
  if (g_str_equal(cb_block_text(parameter, CB_ROLE_RESTRICT), "yes") &&
      !cb_type_is_indexable(type) && !cb_is_error(type))
    cb_checker_fail(checker, CB_DIAGNOSTIC_WRONG_TYPE, parameter, _("Choose “may overlap”."),
                    _("only an array or a pointer can promise not to overlap"));
  return type;
}

static gboolean is_main_signature(const CbType *type) {
  return type->n_members == 0 ||
         (type->n_members == 2 && type->members[0].type->kind == CB_TYPE_INT &&
          (cb_type_same(type->members[1].type, cb_type_parse("char **", NULL)) ||
           cb_type_same(type->members[1].type, cb_type_parse("const char **", NULL))));
}

void cb_check_signature(CbChecker *checker, CbBlock *function) {
  const CbType *result =
      cb_type_basic(cb_block_is(function, CB_OP_MAIN) ? CB_TYPE_INT : CB_TYPE_VOID);
  if (cb_block_is(function, CB_OP_FUNCTION) &&
      !g_str_equal(cb_block_text(function, CB_ROLE_TYPE), "void"))
    result = check_object_type(checker, function)->unqualified;
  const CbSlot *parameters = cb_block_slot(function, CB_ROLE_PARAMETERS);
  g_autofree CbMember *members = g_new0(CbMember, parameters->count);
  for (guint i = 0; i < parameters->count; i++) {
    CbBlock *parameter = parameters->blocks[i];
    parameter->type = check_parameter_type(checker, parameter);
    members[i] = (CbMember){cb_block_name(parameter), cb_type_decay(parameter->type), 0};
  }
  function->type = cb_type_function(result, members, parameters->count, FALSE);
  if (cb_block_is(function, CB_OP_MAIN) && !is_main_signature(function->type))
    cb_checker_fail(
        checker, CB_DIAGNOSTIC_WRONG_ARGUMENTS, function,
        _("Use settings for values that you want to change."),
        _("the main program has no parameters, or an int and a char ** for its command line"));
  if (cb_block_is(function, CB_OP_KERNEL) && function->type->size > MAX_PARAMETER_BYTES)
    cb_checker_fail(checker, CB_DIAGNOSTIC_BAD_LAUNCH, function,
                    _("Pass large data in a device array."),
                    _("a kernel's parameters may take %d bytes, but these take %zu"),
                    MAX_PARAMETER_BYTES, function->type->size);
}

static void check_bounds(CbChecker *checker, CbBlock *kernel) {
  CB_FOR_EACH (bound, cb_block_slot(kernel, CB_ROLE_BOUNDS)) {
    CbValue value;
    if (!cb_is_error(cb_check_sort(checker, bound, CB_SORT_INTEGER)) &&
        cb_check_constant(checker, bound, &value) &&
        (value.integer < 1 || value.integer > CB_MAX_THREADS))
      cb_checker_fail(checker, CB_DIAGNOSTIC_BAD_LAUNCH, bound, NULL,
                      _("a launch bound must be from 1 to %d"), CB_MAX_THREADS);
  }
}

/* An extent may name any parameter, a later one too. */
void cb_check_parameters(CbChecker *checker, CbBlock *function) {
  check_bounds(checker, function);
  const CbSlot *parameters = cb_block_slot(function, CB_ROLE_PARAMETERS);
  CB_FOR_EACH (parameter, parameters)
    if (cb_block_is(parameter, CB_OP_PARAMETER))
      cb_checker_declare(checker, parameter);
  CB_FOR_EACH (parameter, parameters) {
    if (!cb_block_is(parameter, CB_OP_PARAMETER))
      continue;
    checker->declaring = parameter;
    cb_check_role(checker, parameter, CB_ROLE_EXTENTS);
    CB_FOR_EACH (extent, cb_block_slot(parameter, CB_ROLE_EXTENTS))
      cb_check_repeatable(checker, extent);
  }
  checker->declaring = NULL;
}
