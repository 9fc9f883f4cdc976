#include "tests/support/cb-test.h"

static const struct {
  const char *text, *name;
  gsize size;
} types[] = {
    {"unsigned", "unsigned int", 4},
    {"long unsigned int", "unsigned long", 8},
    {"float const*", "const float *", 8},
    {"float * const", "float *const", 8},
    {"char**", "char **", 8},
    {"float[3][4]", "float[3][4]", 48},
    {"float3", "float3", 12},
    {"struct timeval", "struct timeval", 16},
    {"double[4] *", "double[4] *", 8},
};

CB_LOOP_TEST(a_type_has_one_spelling, G_N_ELEMENTS(types)) {
  const CbType *type = cb_type_parse(types[_i].text, NULL);
  ck_assert_str_eq(type->name, types[_i].name);
  ck_assert_uint_eq(type->size, types[_i].size);
  ck_assert_ptr_eq(cb_type_parse(type->name, NULL), type);
}

CB_TEST(an_alias_is_its_type) {
  ck_assert(cb_type_same(cb_type_parse("size_t *", NULL), cb_type_parse("unsigned long *", NULL)));
  ck_assert(!cb_type_same(cb_type_parse("const int *", NULL), cb_type_parse("int *", NULL)));
  ck_assert_ptr_null(cb_type_parse("flaot", NULL));
}

CB_TEST(a_struct_is_laid_out_as_in_c) {
  const CbMember members[] = {{"tag", cb_type_basic(CB_TYPE_CHAR), 0},
                              {"place", cb_type_find("float4"), 0},
                              {"next", NULL, 0}};
  const CbType *node = cb_type_struct("Node", members, G_N_ELEMENTS(members));
  ck_assert_uint_eq(cb_type_find_member(node, "place")->offset, 16);
  ck_assert_uint_eq(node->size, 48);
  ck_assert_ptr_eq(cb_type_find_member(node, "next")->type->target, node);
}

/* The compiler that builds this test says what each literal means. */
#define KIND_OF(x)                                                                                 \
  _Generic((x), int                                                                                \
           : CB_TYPE_INT, unsigned                                                                 \
           : CB_TYPE_UINT, long                                                                    \
           : CB_TYPE_LONG, unsigned long                                                           \
           : CB_TYPE_ULONG, long long                                                              \
           : CB_TYPE_LLONG, unsigned long long                                                     \
           : CB_TYPE_ULLONG, float                                                                 \
           : CB_TYPE_FLOAT, double                                                                 \
           : CB_TYPE_DOUBLE)
#define LITERAL(x)                                                                                 \
  { #x, KIND_OF(x), (double)(x) }

static const struct {
  const char *text;
  CbTypeKind kind;
  double value;
} literals[] = {LITERAL(2147483647), LITERAL(2147483648), LITERAL(-2147483648),
                LITERAL(0xffffffff), LITERAL(017),        LITERAL(4294967296u),
                LITERAL(1LL),        LITERAL(3lu),        LITERAL(1.5f),
                LITERAL(1e-3),       LITERAL(.5),         LITERAL(0x1p4)};

CB_LOOP_TEST(a_literal_means_what_it_does_in_c, G_N_ELEMENTS(literals)) {
  CbValue value;
  ck_assert(cb_value_parse(literals[_i].text, &value));
  ck_assert_int_eq(value.type->kind, literals[_i].kind);
  ck_assert_double_eq(cb_value_convert(value, cb_type_basic(CB_TYPE_DOUBLE)).real,
                      literals[_i].value);
}

static const char *const non_literals[] = {
    "", "1f", "08", "1e", "1,5", "1e999", "18446744073709551616", "'ab'", "1lL", "0x", "1;"};

CB_LOOP_TEST(other_text_is_no_number, G_N_ELEMENTS(non_literals)) {
  CbValue value;
  ck_assert(!cb_value_parse(non_literals[_i], &value));
}

static gboolean compute(const char *left, CbOperator op, const char *right, gint64 *result) {
  CbValue a, b, value = {0};
  ck_assert(cb_value_parse(left, &a) && cb_value_parse(right, &b));
  gboolean is_defined = cb_value_binary(op, a, b, &value);
  *result = value.integer;
  return is_defined;
}

CB_TEST(arithmetic_follows_c) {
  gint64 result = 0;
  ck_assert(compute("-1", CB_OPERATOR_LESS, "1u", &result) && result == 0);
  ck_assert(compute("-7", CB_OPERATOR_REMAINDER, "3", &result) && result == -1);
  ck_assert(compute("0u", CB_OPERATOR_SUBTRACT, "1", &result) && result == G_MAXUINT32);
  ck_assert(!compute("65536", CB_OPERATOR_MULTIPLY, "65536", &result));
  ck_assert(!compute("1", CB_OPERATOR_DIVIDE, "0", &result));
  ck_assert(!compute("1", CB_OPERATOR_SHIFT_LEFT, "32", &result));
}
