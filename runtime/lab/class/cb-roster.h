/* Finds the submissions in what a course site hands out, and tells whose they are. */
#pragma once

#include "runtime/lab/grade/cb-grade.h"

typedef struct {
  char *path;
  char *student;  /* valid UTF-8 */
  CbGrade *grade; /* NULL until graded; there from the start for what is no program */
} CbSubmission;

/* Of CbSubmission, which it owns. */
typedef GPtrArray CbRoster;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CbRoster, g_ptr_array_unref)

/* `paths` are files and folders, and the order is theirs and then that of the names. What is among
 * `ignored` is no submission. Both lists are NULL-terminated. */
CbRoster *cb_roster_find(const char *const *paths, const char *const *ignored, GError **error);
/* Once all are graded: asks for a review of copies, and of a student's several submissions. */
void cb_roster_mark_duplicates(CbRoster *roster);
