/* What every test program shares. Linking with it gives a main() that runs each test below. */
#pragma once

#include <check.h>

#include "codegen/cb-compile.h"

/* CB_TEST(behaviour) { ... } defines and registers a test; the file's name is its test case, so
 * CK_RUN_CASE=test-checker picks one file. In a loop test, `_i` counts from 0 to `count` - 1. */
#define CB_LOOP_TEST(name, count)                                                                  \
  static void name##_body(int _i);                                                                 \
  START_TEST(name) { name##_body(_i); }                                                            \
  END_TEST                                                                                         \
  __attribute__((constructor)) static void name##_register(void) {                                 \
    cb_test_register(__FILE__, name, (int)(count));                                                \
  }                                                                                                \
  static void name##_body(G_GNUC_UNUSED int _i)
#define CB_TEST(name) CB_LOOP_TEST(name, 1)

void cb_test_register(const char *file, const TTest *test, int count);

/* Leaves the test, and names it in the summary, when what it needs is absent. */
#define CB_SKIP_UNLESS(condition, what)                                                            \
  do {                                                                                             \
    if (!(condition)) {                                                                            \
      cb_test_skip(__func__, what);                                                                \
      return;                                                                                      \
    }                                                                                              \
  } while (0)

void cb_test_skip(const char *test, const char *what);
gboolean cb_test_has_program(const char *name);

#define CB_ASSERT_NO_ERROR(error)                                                                  \
  ck_assert_msg((error) == NULL, "%s", (error) != NULL ? (error)->message : "")
#define CB_ASSERT_CONTAINS(text, part)                                                             \
  ck_assert_msg(strstr(text, part) != NULL, "no \"%s\" in:\n%.3000s", part, text)

/* Paths under the source and build folders. */
char *cb_test_source_path(const char *relative);
char *cb_test_build_path(const char *relative);
/* The sorted paths of the files in a source folder that end in `suffix`. Never freed. */
const GPtrArray *cb_test_files(const char *relative, const char *suffix);
/* A path in a new folder of this test's own, which is removed when the test program ends. */
char *cb_test_scratch_path(const char *name);
char *cb_test_read(const char *path);
/* Compares with a golden file, or rewrites it when CB_UPDATE_GOLDEN is set. */
void cb_test_assert_golden(const char *actual, const char *path);

/* A program from a formula; compiling it asserts that it has no error. */
CbBlock *cb_test_program(const char *formula);
CbCompilation *cb_test_compile(const char *formula);

typedef struct {
  char *out, *err;
  int status; /* the exit status, or 128 + the signal */
} CbTestRun;

/* Runs a command to its end. `argv` is NULL-terminated. */
CbTestRun *cb_test_run(const char *const *argv);
void cb_test_run_free(CbTestRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbTestRun, cb_test_run_free)
#define CB_TEST_RUN(...) cb_test_run((const char *const[]){__VA_ARGS__, NULL})
