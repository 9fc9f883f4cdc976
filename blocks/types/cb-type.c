/* Types made from other types, and C's rules for converting between them. */
#include "blocks/types/cb-type-private.h"

#include <string.h>

#define POINTER_SIZE 8

typedef enum { MADE_POINTER, MADE_ARRAY, MADE_QUALIFIED } Making;

typedef struct {
  const CbType *from;
  gsize making; /* as wide as its neighbours, so that a recipe has no padding */
  gsize number; /* the length, or the qualifiers */
} Recipe;

/* Recursive, because making a type makes its canonical form. */
static GRecMutex lock;
static GHashTable *derived; /* by Recipe */
static GHashTable *records; /* structs and functions, by a description of their members */

static guint hash_recipe(gconstpointer key) {
  const Recipe *recipe = key;
  return g_direct_hash(recipe->from) + (guint)(recipe->number * 31 + recipe->making);
}

static gboolean same_recipe(gconstpointer a, gconstpointer b) {
  return memcmp(a, b, sizeof(Recipe)) == 0;
}

static const char *intern_owned(char *text) {
  const char *interned = g_intern_string(text);
  g_free(text);
  return interned;
}

static const CbType *without_aliases(const CbType *type) {
  return cb_type_qualify(type->canonical, type->qualifiers);
}

static void make_pointer(CbType *type, const CbType *target) {
  const char *star = g_str_has_suffix(target->name, "*") ? "*" : " *";
  *type = (CbType){.kind = CB_TYPE_POINTER,
                   .name = intern_owned(g_strconcat(target->name, star, NULL)),
                   .unqualified = type,
                   .size = POINTER_SIZE,
                   .align = POINTER_SIZE,
                   .target = target};
  const CbType *plain = without_aliases(target);
  type->canonical = plain == target ? type : cb_type_pointer(plain);
}

static void make_array(CbType *type, const CbType *element, gsize length) {
  const char *base = cb_type_element(element)->name;
  const char *inner = element->name + strlen(base);
  *type = (CbType){.kind = CB_TYPE_ARRAY,
                   .qualifiers = element->qualifiers,
                   .name = intern_owned(g_strdup_printf("%s[%.0zu]%s", base, length, inner)),
                   .align = element->align,
                   .target = element,
                   .length = length};
  if (!g_size_checked_mul(&type->size, element->size, length))
    type->size = G_MAXSIZE;
  type->unqualified = element->qualifiers ? cb_type_array(element->unqualified, length) : type;
  type->canonical =
      element->canonical == element ? type : cb_type_array(element->canonical, length);
}

static void make_qualified(CbType *type, const CbType *plain, CbQualifiers qualifiers) {
  static const char *const words[] = {"", "const", "volatile", "const volatile"};
  *type = *plain;
  type->qualifiers = qualifiers;
  type->name = intern_owned(g_str_has_suffix(plain->name, "*")
                                ? g_strconcat(plain->name, words[qualifiers], NULL)
                                : g_strconcat(words[qualifiers], " ", plain->name, NULL));
}

static const CbType *derive(const CbType *from, Making making, gsize number) {
  Recipe recipe = {from, making, number};
  g_rec_mutex_lock(&lock);
  if (derived == NULL)
    derived = g_hash_table_new(hash_recipe, same_recipe);
  CbType *type = g_hash_table_lookup(derived, &recipe);
  if (type == NULL) {
    type = g_new(CbType, 1);
    if (making == MADE_POINTER)
      make_pointer(type, from);
    else if (making == MADE_ARRAY)
      make_array(type, from, number);
    else
      make_qualified(type, from, (CbQualifiers)number);
    g_hash_table_insert(derived, g_memdup2(&recipe, sizeof recipe), type);
  }
  g_rec_mutex_unlock(&lock);
  return type;
}

const CbType *cb_type_pointer(const CbType *target) {
  return target->kind == CB_TYPE_ERROR ? target : derive(target, MADE_POINTER, 0);
}

const CbType *cb_type_array(const CbType *element, gsize length) {
  return element->kind == CB_TYPE_ERROR ? element : derive(element, MADE_ARRAY, length);
}

const CbType *cb_type_qualify(const CbType *type, CbQualifiers qualifiers) {
  if ((qualifiers & ~type->qualifiers) == 0 || type->kind == CB_TYPE_ERROR)
    return type;
  if (type->kind == CB_TYPE_ARRAY)
    return cb_type_array(cb_type_qualify(type->target, qualifiers), type->length);
  return derive(type->unqualified, MADE_QUALIFIED, type->qualifiers | qualifiers);
}

static gsize round_up(gsize size, gsize align) { return (size + align - 1) / align * align; }

void cb_type_lay_out(CbType *type, CbMember *members, guint n_members) {
  type->align = MAX(type->align, 1);
  for (guint i = 0; i < n_members; i++) {
    gsize align = MAX(members[i].type->align, 1);
    members[i].offset = round_up(type->size, align);
    type->size = members[i].offset + members[i].type->size;
    type->align = MAX(type->align, align);
  }
  type->size = round_up(type->size, type->align);
  type->members = members;
  type->n_members = n_members;
}

/* The one record with the head and members of `model`. */
static const CbType *intern_record(CbType model) {
  g_autoptr(GByteArray) key = g_byte_array_sized_new(128);
  const gconstpointer head[] = {model.name, model.target, GINT_TO_POINTER(model.is_variadic)};
  g_byte_array_append(key, (const guint8 *)head, sizeof head);
  for (guint i = 0; i < model.n_members; i++) {
    const gconstpointer member[] = {model.members[i].name, model.members[i].type};
    g_byte_array_append(key, (const guint8 *)member, sizeof member);
  }
  g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&key));

  g_rec_mutex_lock(&lock);
  if (records == NULL)
    records = g_hash_table_new(g_bytes_hash, g_bytes_equal);
  CbType *type = g_hash_table_lookup(records, bytes);
  if (type == NULL) {
    type = g_memdup2(&model, sizeof model);
    type->unqualified = type->canonical = type;
    CbMember *members = g_memdup2(model.members, model.n_members * sizeof *members);
    for (guint i = 0; i < model.n_members; i++) {
      members[i].name = g_intern_string(members[i].name);
      if (members[i].type == NULL)
        members[i].type = cb_type_pointer(type);
    }
    cb_type_lay_out(type, members, model.n_members);
    g_hash_table_insert(records, g_steal_pointer(&bytes), type);
  }
  g_rec_mutex_unlock(&lock);
  return type;
}

const CbType *cb_type_struct(const char *name, const CbMember *members, guint n_members) {
  return intern_record((CbType){.kind = CB_TYPE_STRUCT,
                                .name = g_intern_string(name),
                                .members = members,
                                .n_members = n_members});
}

const CbType *cb_type_function(const CbType *result, const CbMember *parameters, guint n_parameters,
                               gboolean is_variadic) {
  return intern_record((CbType){.kind = CB_TYPE_FUNCTION,
                                .name = "function",
                                .target = result,
                                .members = parameters,
                                .n_members = n_parameters,
                                .is_variadic = is_variadic});
}

const CbType *cb_type_decay(const CbType *type) {
  if (type->kind != CB_TYPE_ARRAY)
    return type->unqualified;
  /* Rows whose length only the run knows lie in one flat allocation. */
  gboolean flat = type->target->kind == CB_TYPE_ARRAY && type->target->length == 0;
  return cb_type_pointer(flat ? cb_type_element(type) : type->target);
}

const CbType *cb_type_promote(const CbType *type) {
  if (cb_type_is_integer(type) && (type->kind < CB_TYPE_INT || type->is_enum))
    return cb_type_basic(CB_TYPE_INT);
  return type->unqualified;
}

const CbType *cb_type_common(const CbType *left, const CbType *right) {
  left = cb_type_promote(left);
  right = cb_type_promote(right);
  if (left->kind == CB_TYPE_ERROR || right->kind == CB_TYPE_ERROR)
    return cb_type_basic(CB_TYPE_ERROR);
  /* The kinds are in order of rank, and only here does the higher not hold the lower. */
  const CbType *high = left->kind >= right->kind ? left : right;
  if (high->kind == CB_TYPE_LLONG && MIN(left->kind, right->kind) == CB_TYPE_ULONG)
    return cb_type_basic(CB_TYPE_ULLONG);
  return high;
}

const CbType *cb_type_element(const CbType *type) {
  while (type->kind == CB_TYPE_ARRAY)
    type = type->target;
  return type;
}

guint cb_type_rank(const CbType *type) {
  guint rank = 0;
  for (; type->kind == CB_TYPE_ARRAY; type = type->target)
    rank++;
  return rank;
}

const CbMember *cb_type_find_member(const CbType *type, const char *name) {
  for (guint i = 0; i < type->n_members; i++)
    if (strcmp(type->members[i].name, name) == 0)
      return &type->members[i];
  return NULL;
}

gboolean cb_type_is_unsigned(const CbType *type) {
  CbTypeKind kind = type->kind;
  return kind == CB_TYPE_BOOL || kind == CB_TYPE_UCHAR || kind == CB_TYPE_USHORT ||
         kind == CB_TYPE_UINT || kind == CB_TYPE_ULONG || kind == CB_TYPE_ULLONG;
}
