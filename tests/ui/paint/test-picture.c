/* Pictures, with no display. */
#include "tests/blocks/edit/cb-test-edit.h"
#include "ui/paint/cb-picture.h"

static const char program[] = "kernel k(float a[]) { a[0] = 1; } main { @print(\"<&> 漢字\\n\"); }";

static char *save(const CbBlock *block, const char *name) {
  char *path = cb_test_scratch_path(name);
  g_autoptr(GError) error = NULL;
  cb_picture_save(block, CB_THEME_LIGHT, path, &error);
  CB_ASSERT_NO_ERROR(error);
  return path;
}

CB_TEST(the_ending_picks_the_format) {
  static const char *const formats[][2] = {
      {"a.svg", "<?xml"}, {"a.PNG", "\x89PNG"}, {"a.pdf", "%PDF"}};
  g_autoptr(CbBlock) block = cb_test_program(program);
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_autofree char *path = save(block, formats[i][0]);
    g_autofree char *contents = cb_test_read(path);
    ck_assert(g_str_has_prefix(contents, formats[i][1]));
  }
  g_autofree char *path = cb_test_scratch_path("a.bmp");
  g_autoptr(GError) error = NULL;
  ck_assert(!cb_picture_save(block, CB_THEME_LIGHT, path, &error));
  CB_ASSERT_CONTAINS(error->message, ".svg, .png or .pdf");
  ck_assert(!g_file_test(path, G_FILE_TEST_EXISTS));
}

static int png_height(const CbBlock *block) {
  g_autofree char *path = save(block, "a.png");
  cairo_surface_t *image = cairo_image_surface_create_from_png(path);
  int height = cairo_image_surface_get_height(image);
  cairo_surface_destroy(image);
  return height;
}

CB_TEST(a_program_is_arranged_for_its_picture_and_a_stack_has_its_own) {
  g_autoptr(CbDocument) document = cb_test_document(program);
  const CbBlock *kernel = cb_test_pick(document, "kernel");
  ck_assert_int_gt(png_height(cb_document_get_program(document)), 1.8 * png_height(kernel));
  ck_assert_int_eq(kernel->y, 0);
}
