/* Patching the code pane's buffer. */
#include "tests/support/cb-test.h"
#include "ui/window/code/cb-text-patch.h"

static gsize patch(const char *before, const char *after) {
  g_autoptr(GtkTextBuffer) buffer = gtk_text_buffer_new(NULL);
  gtk_text_buffer_set_text(buffer, before, -1);
  gsize inserted = cb_text_patch(buffer, before, after);
  g_autofree char *text = NULL;
  g_object_get(buffer, "text", &text, NULL);
  ck_assert_str_eq(text, after);
  return inserted;
}

static char *random_text(GRand *random) {
  static const char *const pieces[] = {"a\n",    "b\n", "c\n",  "}\n", "\n",
                                       "陣列\n", "d",   "e;\n", "\r"};
  GString *text = g_string_new(NULL);
  for (int count = g_rand_int_range(random, 0, 12); count > 0; count--)
    g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
  return g_string_free(text, FALSE);
}

CB_TEST(any_text_becomes_any_other) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int i = 0; i < 2000; i++) {
    g_autofree char *before = random_text(random);
    g_autofree char *after = random_text(random);
    patch(before, after);
  }
}

CB_TEST(lines_between_two_changes_are_left_alone) {
  ck_assert_uint_eq(patch("one\ntwo\n}\nthree\n}\nfour\n", "1\ntwo\n}\nthree\n}\n4\n"), 4);
}

CB_TEST(the_same_text_inserts_nothing) { ck_assert_uint_eq(patch("a\nb\n", "a\nb\n"), 0); }
