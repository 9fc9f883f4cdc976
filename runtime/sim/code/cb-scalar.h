/* The types that registers and memory hold, and how C's types are laid out in them. */
#pragma once

#include "blocks/types/cb-value.h"

/* Registers hold the first six; memory holds the small ones too. */
#define CB_REGISTER_SCALARS(X)                                                                     \
  X(I32)                                                                                           \
  X(U32)                                                                                           \
  X(I64)                                                                                           \
  X(U64)                                                                                           \
  X(F32)                                                                                           \
  X(F64)
#define CB_SCALARS(X)                                                                              \
  CB_REGISTER_SCALARS(X) X(I8)                                                                     \
  X(U8)                                                                                            \
  X(I16)                                                                                           \
  X(U16)

#define CB_SCALAR_ENUM(T) CB_SCALAR_##T,
typedef enum { CB_SCALARS(CB_SCALAR_ENUM) } CbScalar;
#define CB_N_REGISTER_SCALARS CB_SCALAR_I8

typedef gint8 CbI8;
typedef guint8 CbU8;
typedef gint16 CbI16;
typedef guint16 CbU16;
typedef gint32 CbI32;
typedef guint32 CbU32;
typedef gint64 CbI64;
typedef guint64 CbU64;
typedef float CbF32;
typedef double CbF64;

/* One value of one thread. An integer fills it, sign- or zero-extended as its type says. */
typedef union {
  gint64 integer;
  guint64 bits;
  float f32;
  double f64;
} CbWord;

/* CB_WORD(word, F32) is the member that holds that scalar. */
#define CB_WORD(word, T) (word).CB_MEMBER_##T
#define CB_MEMBER_I8 integer
#define CB_MEMBER_U8 integer
#define CB_MEMBER_I16 integer
#define CB_MEMBER_U16 integer
#define CB_MEMBER_I32 integer
#define CB_MEMBER_U32 integer
#define CB_MEMBER_I64 integer
#define CB_MEMBER_U64 bits
#define CB_MEMBER_F32 f32
#define CB_MEMBER_F64 f64

static inline guint cb_scalar_size(CbScalar scalar) {
#define CB_SCALAR_SIZE(T) sizeof(Cb##T),
  static const guint8 sizes[] = {CB_SCALARS(CB_SCALAR_SIZE)};
  return sizes[scalar];
}

static inline gboolean cb_scalar_is_wide(CbScalar scalar) { return cb_scalar_size(scalar) == 8; }

/* Of a number, pointer or handle. Anything else is passed around as its address. */
CbScalar cb_scalar_in_memory(const CbType *type);
CbScalar cb_scalar_in_register(const CbType *type);

CbWord cb_word_load(CbScalar scalar, const void *bytes);
void cb_word_store(CbWord word, CbScalar scalar, void *bytes);
CbWord cb_word_from_value(CbValue value);
CbValue cb_word_to_value(CbWord word, const CbType *type);

/* A small struct is split over neighbouring registers, one for each number or pointer in it. */
#define CB_MAX_PARTS 16

typedef struct {
  const CbType *type;
  guint offset;
} CbPart;

typedef struct {
  gboolean in_memory; /* an array or a large struct: its one part is its address */
  guint count;
  CbPart parts[CB_MAX_PARTS];
} CbParts;

CbParts cb_parts_of(const CbType *type);
/* The first part that lies at or after `offset`. */
guint cb_parts_find(const CbParts *layout, gsize offset);
