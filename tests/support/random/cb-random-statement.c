/* Random statements. Only a statement changes anything, and every loop has a small fixed count. */
#include <string.h>

#include "tests/support/random/cb-generator.h"

#define TEXT(...) cb_generator_text(generator, __VA_ARGS__)
#define WRITE(...) g_string_append_printf(generator->out, __VA_ARGS__)

static const char *new_name(CbGenerator *generator) { return TEXT("v%u", ++generator->names); }

void cb_generator_add_place(CbGenerator *generator, CbPlace place) {
  g_array_append_val(generator->places, place);
}

static void add_variable(CbGenerator *generator, const char *text, const CbType *type) {
  cb_generator_add_place(generator, (CbPlace){text, type, TRUE, TRUE});
}

void cb_generator_add_thing(CbGenerator *generator, const char *prefix, gboolean is_writable) {
  static const char *const members[] = {"a", "b[#]", "c"};
  for (guint i = 0; i < G_N_ELEMENTS(members); i++)
    cb_generator_add_place(generator, (CbPlace){TEXT("%s%s", prefix, members[i]),
                                                generator->members[i], is_writable, is_writable});
}

static const CbPlace *writable_place(CbGenerator *generator) {
  guint count = generator->places->len, start = cb_roll(generator, count + 1);
  for (guint i = 0; i < count; i++) {
    const CbPlace *place = &g_array_index(generator->places, CbPlace, (start + i) % count);
    if (place->is_writable)
      return place;
  }
  return NULL;
}

static void sum(CbGenerator *generator, const char *text, const CbType *type) {
  if (cb_type_is_floating(type))
    WRITE("sum = sum * 31 + (long long)(%s * 4);\n", text);
  else
    WRITE("sum = sum * 31 + %s;\n", text);
}

void cb_random_sum_places(CbGenerator *generator, guint first) {
  for (guint i = first; i < generator->places->len; i++) {
    const CbPlace *place = &g_array_index(generator->places, CbPlace, i);
    sum(generator, cb_place_with_indices(generator, place, 0), place->type);
  }
}

/* Declarations */

static const char *row_of(CbGenerator *generator, const CbType *type) {
  const char *values = cb_random_value_for(generator, type);
  for (int i = cb_roll(generator, CB_RANDOM_LENGTH); i > 0; i--)
    values = TEXT("%s, %s", values, cb_random_literal(generator, type));
  return TEXT("{%s}", values);
}

static void declare_scalar(CbGenerator *generator, const char *name, const CbType *type) {
  gboolean is_const = cb_roll(generator, 5) == 0;
  WRITE("%s%s %s = %s;\n", is_const ? "const " : "", type->name, name,
        cb_random_value_for(generator, type));
  cb_generator_add_place(generator, (CbPlace){name, type, !is_const, !is_const});
}

static void declare_array(CbGenerator *generator, const char *name, const CbType *type) {
  const char *row = row_of(generator, type);
  if (cb_roll(generator, 3) > 0) {
    WRITE("%s %s[length] = %s;\n", type->name, name, row);
    add_variable(generator, TEXT("%s[#]", name), type);
    return;
  }
  WRITE("%s %s[%d][length] = {%s, %s};\n", type->name, name, CB_RANDOM_LENGTH, row,
        row_of(generator, type));
  add_variable(generator, TEXT("%s[#][#]", name), type);
}

static void declare_thing(CbGenerator *generator, const char *name) {
  const char *first = cb_random_value_for(generator, generator->members[0]);
  WRITE("Thing %s = {%s, %s};\n", name, first, row_of(generator, generator->members[1]));
  const char *other = new_name(generator);
  gboolean is_copy = cb_roll(generator, 2);
  WRITE(is_copy ? "Thing %s = %s;\n" : "Thing *%s = &%s;\n", other, name);
  cb_generator_add_thing(generator, TEXT("%s.", name), TRUE);
  cb_generator_add_thing(generator, TEXT(is_copy ? "%s." : "%s->", other), TRUE);
}

static void declare_vector(CbGenerator *generator, const char *name) {
  const CbType *type = cb_type_find(CB_PICK(generator, "float2", "float3", "float4", "int2", "int3",
                                            "uint4", "uchar4", "double2", "short2", "char3"));
  const CbType *part = type->members[0].type;
  WRITE("%s %s = make_%s(", type->name, name, type->name);
  for (guint i = 0; i < type->n_members; i++)
    WRITE("%s%s", i > 0 ? ", " : "", cb_random_value_for(generator, part));
  WRITE(");\n");
  for (guint i = 0; i < type->n_members; i++)
    cb_generator_add_place(
        generator, (CbPlace){TEXT("%s.%s", name, type->members[i].name), part, TRUE, FALSE});
}

static void declare_pointer(CbGenerator *generator, const char *name) {
  const CbPlace *target = writable_place(generator);
  if (target == NULL || !target->is_addressable)
    return;
  const CbType *type = target->type;
  if (g_str_has_suffix(target->text, "[#]") && cb_roll(generator, 2)) {
    CbPlace row = {.text = TEXT("%.*s", (int)strlen(target->text) - 3, target->text)};
    WRITE("%s *%s = %s + 3;\n%s -= 2;\n%s--;\n", type->name, name,
          cb_place_with_indices(generator, &row, 1), name, name);
    add_variable(generator, TEXT("%s[#]", name), type);
  } else {
    WRITE("%s *%s = &%s;\n", type->name, name, cb_place_with_indices(generator, target, 1));
    add_variable(generator, TEXT("(*%s)", name), type);
  }
}

static void declare(CbGenerator *generator) {
  const char *name = new_name(generator);
  int roll = cb_roll(generator, 9);
  if (roll < 3)
    declare_scalar(generator, name, cb_random_type(generator));
  else if (roll < 5)
    declare_array(generator, name, cb_random_type(generator));
  else if (roll == 5)
    declare_thing(generator, name);
  else if (roll == 6)
    declare_vector(generator, name);
  else
    declare_pointer(generator, name);
}

/* Changes */

static void change(CbGenerator *generator) {
  const CbPlace *place = writable_place(generator);
  if (place == NULL)
    return;
  const CbType *type = place->type;
  const char *target = cb_place_with_indices(generator, place, 2);
  const char *value = cb_random_value_for(generator, type);
  gboolean is_plain = cb_type_is_floating(type) || type->kind == CB_TYPE_BOOL;
  gboolean wraps = cb_type_is_unsigned(type) || type->size < 4;
  int roll = is_plain ? 0 : cb_roll(generator, wraps ? 7 : 4);
  if (roll < 2)
    WRITE("%s = %s;\n", target, value);
  else if (roll == 2)
    WRITE("%s %s %s;\n", target, CB_PICK(generator, "&=", "|=", "^="), value);
  else if (roll == 3)
    WRITE("%s %s (%s & 7) + 1;\n", target, CB_PICK(generator, "/=", "%=", ">>="), value);
  else if (roll == 4)
    WRITE("%s %s (signed char)%s;\n", target, CB_PICK(generator, "+=", "-=", "*="), value);
  else if (roll == 5)
    WRITE("sum += %s%s;\n", target, CB_PICK(generator, "++", "--"));
  else
    WRITE("sum ^= %s%s;\n", CB_PICK(generator, "++", "--"), target);
}

/* Control */

static void write_body(CbGenerator *generator, int depth, const char *ending) {
  guint outer = generator->places->len;
  WRITE("{\n");
  cb_random_statements(generator, 1 + cb_roll(generator, 3), depth - 1);
  cb_random_sum_places(generator, outer);
  WRITE("%s}\n", ending);
  g_array_set_size(generator->places, outer);
}

static void write_if(CbGenerator *generator, int depth) {
  WRITE("if (%s) ", cb_roll(generator, 4) > 0 ? cb_random_condition(generator, 2)
                                              : cb_random_integer(generator, 2).text);
  write_body(generator, depth, "");
  int roll = cb_roll(generator, 4);
  WRITE("%s", roll < 2 ? "else " : "");
  if (roll == 0)
    write_if(generator, depth);
  else if (roll == 1)
    write_body(generator, depth, "");
}

static void write_loop(CbGenerator *generator, int depth) {
  const char *name = new_name(generator);
  int rounds = 1 + cb_roll(generator, 4), roll = cb_roll(generator, 4);
  if (roll == 0)
    WRITE("int %s = %d;\nwhile (%s-- > 0) ", name, rounds, name);
  else if (roll == 1)
    WRITE("int %s = 0;\ndo ", name);
  else
    WRITE("for (int %s = 0; %s < %d + (%s & 1); %s++) %s", name, name, rounds,
          cb_random_integer(generator, 0).text, name, CB_PICK(generator, "", "", "unroll(2) "));
  cb_generator_add_place(generator, (CbPlace){name, cb_type_basic(CB_TYPE_INT), FALSE, FALSE});
  generator->loops++;
  write_body(generator, depth, "");
  generator->loops--;
  g_array_set_size(generator->places, generator->places->len - 1);
  if (roll == 1)
    WRITE("while (++%s < %d);\n", name, rounds);
}

static void write_switch(CbGenerator *generator, int depth) {
  static const char *const labels[] = {"case 0:", "case ONE: case 3:", "default:", "case length:"};
  WRITE("switch (%s & 7) {\n", cb_random_integer(generator, 2).text);
  for (guint i = cb_roll(generator, 3); i < G_N_ELEMENTS(labels); i++) {
    WRITE("%s ", labels[i]);
    write_body(generator, depth, CB_PICK(generator, "break;\n", "break;\n", ""));
  }
  WRITE("}\n");
}

static void write_jump(CbGenerator *generator) {
  const char *condition = cb_random_condition(generator, 1);
  if (generator->loops > 0)
    WRITE("if (%s) { %s; }\n", condition, CB_PICK(generator, "break", "continue"));
  else if (generator->result != NULL)
    WRITE("if (%s) { return %s; }\n", condition, cb_random_value_for(generator, generator->result));
}

void cb_random_statements(CbGenerator *generator, int count, int depth) {
  for (int i = 0; i < count; i++) {
    int roll = cb_roll(generator, depth > 0 ? 15 : 10);
    if (roll < 3)
      declare(generator);
    else if (roll < 7)
      change(generator);
    else if (roll < 9)
      sum(generator, cb_random_integer(generator, 3).text, cb_type_basic(CB_TYPE_INT));
    else if (roll == 9)
      write_jump(generator);
    else if (roll < 12)
      write_if(generator, depth);
    else if (roll < 14)
      write_loop(generator, depth);
    else
      write_switch(generator, depth);
  }
}
