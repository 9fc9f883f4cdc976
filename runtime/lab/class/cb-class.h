/* Grades a whole roster on all cores. Each submission gets a process of its own, so that even one
 * that crashes the grader, or keeps it busy, costs only its own marks. */
#pragma once

#include "runtime/lab/class/cb-roster.h"

typedef struct {
  /* A command, NULL-terminated, that gives two more arguments to cb_class_work(). */
  const char *const *worker;
  /* Called on any thread, but on one at a time. */
  void (*progress)(guint done, guint total);
  GCancellable *cancellable;
} CbClassOptions;

/* Gives every submission its grade, and marks the duplicates. */
gboolean cb_class_grade(const CbLab *sealed, CbRoster *roster, const CbClassOptions *options,
                        GError **error);
/* The worker's side: gives the bytes that it must write to standard output. */
GBytes *cb_class_work(const char *lab_path, const char *submission, GError **error);
