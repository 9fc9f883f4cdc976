/* Files as people really have them, and files that must not get far. */
#include "tests/blocks/import/import-support.h"

static const char clean[] =
    "// Größe\n#define N \\\n  4\nint main() {\n  printf(\"é%d\\n\", N);\n}\n";

static char *saved_as(const char *encoding, const char *mark, const char *newline, gsize *size) {
  g_autoptr(GString) text = g_string_new(clean);
  g_string_replace(text, "\n", newline, 0);
  g_string_prepend(text, mark);
  return g_convert(text->str, -1, encoding, "UTF-8", NULL, size, NULL);
}

static const char *const ways_to_save[][3] = {{"UTF-8", "\xef\xbb\xbf", "\r\n"},
                                              {"UTF-8", "", "\r"},
                                              {"UTF-16LE", "\xef\xbb\xbf", "\r\n"},
                                              {"ISO-8859-1", "", "\n"}};

CB_LOOP_TEST(any_way_of_saving_gives_the_same_blocks, G_N_ELEMENTS(ways_to_save)) {
  gsize size;
  g_autofree char *bytes =
      saved_as(ways_to_save[_i][0], ways_to_save[_i][1], ways_to_save[_i][2], &size);
  g_autofree char *path = cb_test_scratch_path("-我的 lab.CU");
  ck_assert(g_file_set_contents(path, bytes, (gssize)size, NULL));
  g_autoptr(CbOpened) saved = open_path(path, CB_OPEN_PLAIN);
  g_autoptr(CbOpened) plain = open_text("plain.cu", clean, CB_OPEN_PLAIN);
  g_autofree char *actual = formula_of(saved), *expected = formula_of(plain);
  ck_assert_str_eq(actual, expected);
}

CB_TEST(missing_file_is_an_error) {
  g_autoptr(GError) error = NULL;
  ck_assert_ptr_null(cb_open("absent.cu", CB_OPEN_PLAIN, NULL, &error));
  CB_ASSERT_CONTAINS(error->message, "absent.cu");
}

CB_TEST(empty_file_is_an_empty_program) {
  g_autoptr(CbOpened) opened = open_text("empty.c", "", CB_OPEN_PLAIN);
  ck_assert(opened->imported);
  ck_assert_uint_eq(cb_block_slot(opened->program, CB_ROLE_BODY)->count, 0);
}

static void write_beside(const char *neighbour, const char *name, const char *text) {
  g_autofree char *folder = g_path_get_dirname(neighbour);
  g_autofree char *path = g_build_filename(folder, name, NULL);
  ck_assert(g_file_set_contents(path, text, -1, NULL));
}

static void assert_refused(const char *path, CbOpenFlags flags, const char *reason) {
  g_autoptr(CbOpened) opened = open_path(path, flags);
  g_autofree char *reasons = describe(opened->diagnostics);
  ck_assert_ptr_null(opened->program);
  CB_ASSERT_CONTAINS(reasons, reason);
}

CB_TEST(own_header_joins_the_program_unless_the_file_must_stand_alone) {
  g_autofree char *path = write_source("main.cu", "\n#include \"sizes.h\"\nint a[N];");
  write_beside(path, "sizes.h", "#pragma once\n#define N 7\n");
  g_autoptr(CbOpened) opened = open_path(path, CB_OPEN_PLAIN);
  g_autofree char *formula = formula_of(opened);
  CB_ASSERT_CONTAINS(formula, "setting int N = 7;");
  assert_refused(path, CB_OPEN_ALONE, "file:2: error: the header “sizes.h”");
}

static const char *const ways_to_read[] = {
    "#include \"%s\"\n", "#define H \"%s\"\n%%:inc\\\nlude H\n", "char a[] = {\n#embed \"%s\"\n};"};

CB_LOOP_TEST(no_other_file_can_be_read, G_N_ELEMENTS(ways_to_read)) {
  g_autofree char *other = write_source("other.h", "int kept_to_itself;");
  g_autoptr(GString) code = g_string_new(ways_to_read[_i]);
  g_string_replace(code, "%s", other, 0);
  g_string_replace(code, "%%", "%", 0);
  g_autofree char *path = write_source("main.cu", code->str);
  assert_refused(path, CB_OPEN_PLAIN, "other.h” is not one that cuBlocks knows");
}

CB_TEST(deep_nesting_is_refused_by_its_limit) {
  g_autoptr(GString) code = g_string_new("int f(int x) { return x");
  for (guint i = 0; i < 150; i++)
    g_string_append(code, " + x");
  g_autofree char *path = write_source("deep.c", g_string_append(code, "; }")->str);
  assert_refused(path, CB_OPEN_PLAIN, "nested more than 100 deep");
}

CB_TEST(syntax_error_stops_the_import) {
  g_autofree char *path = write_source("wrong.c", "int main() {\n  int x = 1\n  return x;\n}");
  assert_refused(path, CB_OPEN_PLAIN, "file:2: error: expected ';'");
}
