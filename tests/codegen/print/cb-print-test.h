/* What the printer's tests share. */
#pragma once

#include "codegen/print/cb-print.h"
#include "tests/support/cb-test.h"

#define CB_SKIP_WITHOUT_IMPORTER() CB_SKIP_UNLESS(cb_test_has_importer(), "the importer")

/* CB_SEEDS=N makes a random test try N times as many programs, and CB_FIRST_SEED others. */
guint cb_test_rounds(guint count);
guint cb_test_seed(int round);

gboolean cb_test_has_importer(void);
/* A .cublocks, .cu or .c file, or a formula in a .txt file. */
CbBlock *cb_test_open(const char *path);
/* The text of a program that has no errors. */
char *cb_test_export(CbBlock *program, CbTarget target);
/* Writes `text` to a new scratch file called `name`, and gives its path. */
char *cb_test_save(const char *name, const char *text);
/* Builds an export for C or OpenCL, asserting that `cc -Wall` says nothing if `is_strict`, and
 * gives what it prints. */
char *cb_test_run_c(const char *text, gboolean is_strict);
/* Compares with the .out file beside the program at `path`. */
void cb_test_assert_prints_as_recorded(const char *path, const char *actual);
