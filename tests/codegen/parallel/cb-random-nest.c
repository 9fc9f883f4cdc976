/* The programs have four matrices of one type, which are flat or not, with a margin around the
 * N × M elements that loops range over. Values stay small and positive, so that nothing overflows
 * and no float cancels. */
#include "tests/codegen/parallel/cb-random-nest.h"

#include <string.h>

#define N_ARRAYS 4

typedef struct {
  GRand *random;
  GString *text;
  GPtrArray *strings;
  CbNestKind kind;
  const char *type;
  gboolean is_flat;
} Maker;

static int between(const Maker *maker, int low, int high) {
  return g_rand_int_range(maker->random, low, high + 1);
}

static gboolean one_in(const Maker *maker, int count) { return between(maker, 1, count) == 1; }

#define PICK(maker, ...)                                                                           \
  ((const char *[]){                                                                               \
      __VA_ARGS__}[between(maker, 0, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *) - 1)])

G_GNUC_PRINTF(2, 3) static const char *text(const Maker *maker, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *result = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_ptr_array_add(maker->strings, result);
  return result;
}

static gboolean is_floating(const Maker *maker) { return strchr("fd", maker->type[0]) != NULL; }

static const char *at(const Maker *maker, int array, const char *row, const char *col) {
  char name = (char)('a' + array % N_ARRAYS);
  return maker->is_flat ? text(maker, "%c[(%s) * S + %s]", name, row, col)
                        : text(maker, "%c[%s][%s]", name, row, col);
}

static const char *tame(const Maker *maker, const char *value) {
  return is_floating(maker) ? text(maker, "min((%s) / 8, 50)", value)
                            : text(maker, "(%s) %% 13", value);
}

static const char *shape(const Maker *maker, const char *x, const char *y) {
  return one_in(maker, 5) ? x : text(maker, "%s, %s", x, y);
}

static const char *optimisations(const Maker *maker) {
  const char *all[] = {
      "@optimise;",
      text(maker, "@threads-per-block(%s);",
           shape(maker, PICK(maker, "1", "3", "4", "8", "32"), PICK(maker, "1", "2", "5", "8"))),
      text(maker, "@outputs-per-thread(%s);",
           shape(maker, PICK(maker, "1", "2", "3", "4", "8"), PICK(maker, "1", "2", "3"))),
      text(maker, "@distribute(%s, %s, %s);", PICK(maker, "cyclic", "block", "block_cyclic"),
           PICK(maker, "?", "1", "2", "6"), PICK(maker, "?", "3")),
      text(maker, "@tile(%s);", PICK(maker, "?", "1", "4", "5", "8")),
      "@prefetch;",
      "@wide-loads;",
      "@constant-memory;",
      "@unroll-loops;"};
  const char *chosen = "";
  for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
    chosen = between(maker, 1, 5) <= 2 ? text(maker, "%s %s", chosen, all[i]) : chosen;
  return chosen;
}

static const char *serial_loop(const Maker *maker, const char *name, const char *from,
                               const char *to, const char *body) {
  if (one_in(maker, 6))
    return text(maker, "for (int %s = %s - 1; %s >= %s; %s--) { %s }", name, to, name, from, name,
                body);
  return text(maker, "for (int %s = %s; %s < %s; %s += %d) { %s }", name, from, name, to, name,
              one_in(maker, 8) ? 2 : 1, body);
}

/* Over i and j, `margin` in from the edges. */
static const char *nest(const Maker *maker, const char *margin, const char *body) {
  const char *rows = text(maker, "N - %s", margin), *cols = text(maker, "M - %s", margin);
  if (maker->kind == CB_NESTS_SERIAL)
    return serial_loop(maker, "i", margin, rows, serial_loop(maker, "j", margin, cols, body));
  const char *i = text(maker, "@range(i, %s, %s)", margin, rows),
             *j = text(maker, "@range(j, %s, %s)", margin, cols);
  switch (between(maker, 0, 7)) {
  case 0:
    return text(maker, "@parallel([%s, %s]) { %s } { %s }", j, i, body, optimisations(maker));
  case 1:
    return text(maker, "for (int i = %s; i < min(%s, 5); i++) { @parallel([%s]) { %s } { %s } }",
                margin, rows, j, body, optimisations(maker));
  case 2:
    return text(maker, "@parallel([@range(h, 0, 1), %s, %s]) { %s } { %s }", i, j, body,
                optimisations(maker));
  default:
    return text(maker, "@parallel([%s, %s]) { %s } { %s }", i, j, body, optimisations(maker));
  }
}

static const char *elementwise(const Maker *maker, int first) {
  const char *input = one_in(maker, 2)
                          ? at(maker, first + 1, "j", "i")
                          : at(maker, first + 1, "i", PICK(maker, "j", "j + 1", "M - 1 - j", "0"));
  const char *value = tame(maker, text(maker, "%s * 2 + %s + i", input,
                                       at(maker, first + (one_in(maker, 2) ? 0 : 2), "i", "j")));
  const char *skip = PICK(maker, "", "", "if ((i + j) % 3 == 0) { continue; }",
                          "if (j % 2 == 1) { if (i > 1) { continue; } }");
  return nest(maker, PICK(maker, "0", "0", "1"),
              text(maker, "%s %s = %s;", skip, at(maker, first, "i", "j"), value));
}

static const char *stencil(const Maker *maker, int first) {
  const char *radius = PICK(maker, "R", "1", "2");
  const char *weighted = text(maker, "s += w[u][v] * %s;", at(maker, first + 1, "y", "x"));
  const char *y = text(maker, "i + u - %s", radius), *x = text(maker, "j + v - %s", radius),
             *margin = "0";
  switch (between(maker, 0, 4)) {
  case 0:
    weighted = text(maker, "if (y >= 0 && y < N && x >= 0 && x < M) { %s }", weighted);
    break;
  case 1:
    weighted =
        text(maker, "if (y < 0 || N <= y || x <= -1 || x > M - 1) { continue; } %s", weighted);
    break;
  case 2:
    y = text(maker, "min(max(%s, 0), N - 1)", y);
    x = text(maker, "%s < 0 ? 0 : %s >= M ? M - 1 : %s", x, x, x);
    break;
  case 3:
    return nest(
        maker, "1",
        text(
            maker, "%s = %s;", at(maker, first, "i", "j"),
            tame(maker, text(maker, "%s + %s + %s + %s", at(maker, first + 1, "i - 1", "j"),
                             at(maker, first + 1, "i", "j - 1"), at(maker, first + 1, "i", "j + 1"),
                             at(maker, first + 2, "i + 1", "j")))));
  default:
    margin = radius;
  }
  return nest(
      maker, margin,
      text(maker,
           "%s s = 0; for (int u = 0; u <= 2 * %s; u++) { for (int v = 0; v < 2 * %s + 1; v++) {"
           " int y = %s; int x = %s; %s } } %s = %s;",
           maker->type, radius, radius, y, x, weighted, at(maker, first, "i", "j"),
           tame(maker, "s")));
}

static const char *product(const Maker *maker, int first) {
  const char *left =
      one_in(maker, 3) ? at(maker, first + 1, "k", "i") : at(maker, first + 1, "i", "k");
  const char *right = one_in(maker, 3) ? at(maker, first + 2, "j", "k")
                                       : at(maker, first + between(maker, 1, 2), "k", "j");
  const char *own = at(maker, first, "i", "j"), *sum = one_in(maker, 3) ? own : "s";
  const char *step = PICK(maker, text(maker, "%s += %s * %s;", sum, left, right),
                          text(maker, "%s = min(%s, %s + %s);", sum, sum, left, right),
                          text(maker, "%s += %s * %s / (1 + k) + %s;", sum, left, right,
                               at(maker, first + 3, "i", "j")),
                          text(maker, "if (%s > 3) { %s += %s; }", left, sum, right));
  const char *loop =
      text(maker, "for (int k = %s; k < K; k++) { %s }", PICK(maker, "0", "0", "1", "4"), step);
  return nest(maker, PICK(maker, "0", "0", "1"),
              text(maker, "%s s = %s; %s %s %s = %s;", maker->type,
                   PICK(maker, "0", "90", "j", own), loop, one_in(maker, 5) ? loop : "", own,
                   tame(maker, text(maker, "s + %s", own))));
}

static const char *reduction(const Maker *maker, int first) {
  const char *element = at(maker, first, "i", "j");
  const char *all[] = {text(maker, "total += %s;", element),
                       text(maker, "if (%s + j < least) { least = %s + j; }", element, element),
                       text(maker, "most = max(most, %s + i);", element),
                       "bins[(i * 3 + j) % 7] += 2;",
                       text(maker, "t = %s; %s = t + 1;", element, at(maker, first + 1, "i", "j"))};
  const char *body = all[between(maker, 0, 3)];
  for (gsize i = 0; i < G_N_ELEMENTS(all); i++)
    body = one_in(maker, 3) ? text(maker, "%s %s", body, all[i]) : body;
  return nest(maker, PICK(maker, "0", "0", "1"), body);
}

static const char *any_index(const Maker *maker, const char *usual) {
  return one_in(maker, 4) ? PICK(maker, "i", "j", "1", "i / 2", "j % 3", "S - 1 - j", "bins[0] % 2")
                          : text(maker, "%s%s", usual, PICK(maker, "", "", "", " + 1", " - 1"));
}

static const char *any_statement(const Maker *maker, const char *col) {
  const char *parts[3];
  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    parts[i] = one_in(maker, 9) ? "t"
                                : at(maker, between(maker, 0, N_ARRAYS - 1), any_index(maker, "i"),
                                     any_index(maker, col));
  const char *statement = text(maker, "%s = %s;", parts[0],
                               tame(maker, text(maker, "%s + 2 * %s + 1", parts[1], parts[2])));
  return one_in(maker, 5)
             ? text(maker, "if (%s) { %s }",
                    PICK(maker, "i < j", "i == 2", "j % 2 == 0", "bins[1] > 0"), statement)
             : statement;
}

/* Statements that may depend on one another in any way. */
static const char *tangle(const Maker *maker) {
  const char *body = "";
  for (int parts = between(maker, 1, 3); parts > 0; parts--) {
    const char *inner = text(maker, "%s %s", any_statement(maker, "j"),
                             one_in(maker, 3) ? any_statement(maker, "j") : "");
    body = text(maker, "%s %s", body,
                one_in(maker, 4) ? text(maker, "{ int j = 1; %s }", inner)
                                 : serial_loop(maker, "j", PICK(maker, "1", "1", "i"), "M", inner));
  }
  return serial_loop(maker, "i", "1", "N", body);
}

static const char *on_host(const Maker *maker, int first) {
  return PICK(maker, text(maker, "%s = 7;", at(maker, first, "0", "0")),
              text(maker, "printf(\"%%f\\n\", (double)%s);", at(maker, first, "N - 1", "M / 2")),
              text(maker, "@swap(%c, %c);", 'a' + first, 'a' + (first + 1) % N_ARRAYS),
              "w[1][1] += 1;");
}

static const char *statements(const Maker *maker, int depth, gboolean in_loop);

static const char *statement(const Maker *maker, int depth, gboolean in_loop) {
  static const char *(*const kinds[])(const Maker *, int) = {
      elementwise, stencil, stencil, product, product, reduction, on_host, on_host};
  if (depth < 2 && one_in(maker, 6))
    return text(maker, "for (int round = 0; round < 2; round++) { %s }",
                statements(maker, depth + 1, TRUE));
  if (depth < 2 && one_in(maker, 8))
    return text(maker, "if (flip++ %% 2 == 0) { %s } else { %s }",
                statements(maker, depth + 1, in_loop), on_host(maker, 0));
  if (in_loop && one_in(maker, 8))
    return text(maker, "if (flip++ %% 3 == 1) { %s; }", PICK(maker, "break", "continue"));
  if (maker->kind == CB_NESTS_SERIAL && !one_in(maker, 3))
    return tangle(maker);
  return kinds[between(maker, 0, G_N_ELEMENTS(kinds) - 1)](maker, between(maker, 0, N_ARRAYS - 1));
}

static const char *statements(const Maker *maker, int depth, gboolean in_loop) {
  const char *all = "";
  for (int count = between(maker, 1, 3); count > 0; count--)
    all = text(maker, "%s\n%s", all, statement(maker, depth, in_loop));
  return all;
}

static void write_sizes(const Maker *maker) {
  int sizes[3], side = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    sizes[i] = one_in(maker, 8)   ? 1
               : one_in(maker, 2) ? 4 * between(maker, 1, 6)
                                  : between(maker, 2, 26);
    side = MAX(side, sizes[i]);
  }
  side += one_in(maker, 3) ? 3 : 4 - side % 4 + (side % 4 == 3 ? 4 : 0);
  g_string_append_printf(maker->text, "setting int R = %d;\n", between(maker, 0, 2));
  /* Sizes are settings, or else only the run knows them. */
  gboolean are_settings = !one_in(maker, 4);
  g_string_append(maker->text, are_settings ? "" : "main { int zero = 0; zero *= 2;\n");
  const char *const names[] = {"N", "M", "K", "S"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    g_string_append_printf(maker->text,
                           are_settings ? "setting int %s = %d;\n" : "int %s = %d + zero;\n",
                           names[i], i < G_N_ELEMENTS(sizes) ? sizes[i] : side);
  g_string_append(maker->text, are_settings ? "main {\n" : "");
}

static void write_program(const Maker *maker) {
  const char *type = maker->type, *conversion = is_floating(maker) ? "%f" : "%.0f";
  write_sizes(maker);
  for (int i = 0; i < N_ARRAYS; i++)
    g_string_append_printf(maker->text, "host %s %c%s; @fill-random(%c, 1, 9, %d);\n", type,
                           'a' + i, maker->is_flat ? "[S * S]" : "[S][S]", 'a' + i, i);
  g_string_append_printf(maker->text,
                         "%s w[5][5]; @fill-random(w, 1, 3, 9); int bins[7] = {}; int flip = 0;\n"
                         "%s total = 1; %s least = 60; %s most = 2; %s t = 3;\n%s\n",
                         type, type, type, type, type, statements(maker, 0, FALSE));
  g_string_append(maker->text, "for (int i = 0; i < S; i++) { for (int j = 0; j < S; j++) {");
  for (int i = 0; i < N_ARRAYS; i++)
    g_string_append_printf(maker->text, "printf(\"%s \", (double)%s);", conversion,
                           at(maker, i, "i", "j"));
  g_string_append(maker->text, "} }\nfor (int i = 0; i < 7; i++) { @print(bins[i]); }\n");
  const char *const scalars[] = {"total", "least", "most", one_in(maker, 2) ? "t" : "flip"};
  for (gsize i = 0; i < G_N_ELEMENTS(scalars); i++)
    g_string_append_printf(maker->text, "printf(\"%s \", (double)%s);", conversion, scalars[i]);
  g_string_append(maker->text, "@free(a); @free(b); @free(c); @free(d); }");
}

char *cb_random_nests(guint32 seed, CbNestKind kind) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
  Maker maker = {random, g_string_new(NULL), strings, kind, NULL, g_rand_boolean(random)};
  maker.type = PICK(&maker, "int", "int", "float", "float", "double", "long long");
  write_program(&maker);
  return g_string_free(maker.text, FALSE);
}
