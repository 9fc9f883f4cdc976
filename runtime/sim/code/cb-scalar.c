/* From C's types to scalars, and scalars to and from bytes. */
#include "runtime/sim/code/cb-scalar.h"

#include <string.h>

#define MAX_NESTING 8

CbScalar cb_scalar_in_memory(const CbType *type) {
  if (cb_type_is_floating(type))
    return type->kind == CB_TYPE_FLOAT ? CB_SCALAR_F32 : CB_SCALAR_F64;
  if (!cb_type_is_integer(type))
    return CB_SCALAR_U64;
  static const CbScalar signed_by_size[] = {
      [1] = CB_SCALAR_I8, [2] = CB_SCALAR_I16, [4] = CB_SCALAR_I32, [8] = CB_SCALAR_I64};
  gboolean is_unsigned = type->kind == CB_TYPE_BOOL || cb_type_is_unsigned(type);
  return signed_by_size[type->size] + (is_unsigned ? 1 : 0);
}

CbScalar cb_scalar_in_register(const CbType *type) {
  CbScalar scalar = cb_scalar_in_memory(type);
  return scalar < CB_N_REGISTER_SCALARS ? scalar : CB_SCALAR_I32;
}

CbWord cb_word_load(CbScalar scalar, const void *bytes) {
  CbWord word = {0};
  switch (scalar) {
#define LOAD(T)                                                                                    \
  case CB_SCALAR_##T:                                                                              \
    CB_WORD(word, T) = *(const Cb##T *)memcpy(&(Cb##T){0}, bytes, sizeof(Cb##T));                  \
    break;
    CB_SCALARS(LOAD) // NOLINT(bugprone-signed-char-misuse): it is a number
  }
  return word;
}

void cb_word_store(CbWord word, CbScalar scalar, void *bytes) {
  switch (scalar) {
#define STORE(T)                                                                                   \
  case CB_SCALAR_##T:                                                                              \
    memcpy(bytes, &(Cb##T){(Cb##T)CB_WORD(word, T)}, sizeof(Cb##T));                               \
    break;
    CB_SCALARS(STORE)
  }
}

CbWord cb_word_from_value(CbValue value) {
  CbWord word = {0};
  if (value.type->kind == CB_TYPE_FLOAT)
    word.f32 = (float)value.real;
  else if (value.type->kind == CB_TYPE_DOUBLE)
    word.f64 = value.real;
  else
    word.integer = value.integer;
  return word;
}

CbValue cb_word_to_value(CbWord word, const CbType *type) {
  if (!cb_type_is_floating(type))
    return (CbValue){.type = type, .integer = word.integer};
  return (CbValue){.type = type, .real = type->kind == CB_TYPE_FLOAT ? word.f32 : word.f64};
}

static gboolean add_parts(CbParts *layout, const CbType *type, gsize offset, guint depth) {
  if (type->kind == CB_TYPE_ARRAY || depth > MAX_NESTING || layout->count == CB_MAX_PARTS)
    return FALSE;
  if (type->kind != CB_TYPE_STRUCT) {
    layout->parts[layout->count++] = (CbPart){type, offset};
    return TRUE;
  }
  for (guint i = 0; i < type->n_members; i++)
    if (!add_parts(layout, type->members[i].type, offset + type->members[i].offset, depth + 1))
      return FALSE;
  return type->n_members > 0;
}

CbParts cb_parts_of(const CbType *type) {
  CbParts layout = {0};
  if (type->kind == CB_TYPE_VOID || add_parts(&layout, type, 0, 0))
    return layout;
  return (CbParts){.in_memory = TRUE, .count = 1, .parts = {{cb_type_pointer(type), 0}}};
}

guint cb_parts_find(const CbParts *layout, gsize offset) {
  guint part = 0;
  while (part < layout->count && layout->parts[part].offset < offset)
    part++;
  return part;
}
