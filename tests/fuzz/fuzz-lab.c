/* Lab files, as a teacher saves them and as a student gets them. */
#include "runtime/lab/answer/cb-answer.h"
#include "runtime/lab/answer/cb-starter.h"
#include "runtime/lab/format/cb-lab-file.h"
#include "runtime/lab/grade/cb-grade.h"
#include "tests/fuzz/cb-fuzz.h"
#include "tests/support/random/cb-random.h"

static CbLab *read_lab(const uint8_t *data, size_t size) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
  return cb_lab_read("input", bytes, NULL);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned int seed) {
  g_autoptr(CbLab) lab = seed % 8 == 0 ? read_lab(data, size) : NULL;
  if (lab == NULL)
    return LLVMFuzzerMutate(data, size, max_size);
  cb_random_mutate(lab->solution != NULL ? lab->solution : lab->starter, seed);
  g_autoptr(GBytes) saved = cb_lab_write(lab);
  return cb_fuzz_replace(data, max_size, saved);
}

static void save_and_load(const CbLab *lab) {
  g_autoptr(GBytes) saved = cb_lab_write(lab);
  g_autoptr(GError) error = NULL;
  g_autoptr(CbLab) loaded = cb_lab_read("saved", saved, &error);
  g_assert_no_error(error);
  g_assert_true(cb_lab_equal(lab, loaded));
}

/* A lab says how long its tests may take, which here must be short. */
static void grade_starter(CbLab *lab) {
  for (guint i = 0; i < lab->tests->len; i++)
    ((CbLabTest *)lab->tests->pdata[i])->steps = 1;
  g_autoptr(CbBlock) answer = cb_answer_new(lab);
  cb_grade_free(cb_grade_program(lab, answer, NULL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(CbLab) lab = read_lab(data, size);
  if (lab == NULL)
    return 0;
  save_and_load(lab);
  if (lab->solution != NULL)
    cb_block_free(cb_starter_make(lab, NULL));
  else
    grade_starter(lab);
  return 0;
}
