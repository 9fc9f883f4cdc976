/* Builds a printed program and runs it in a child process, here or on the run's server. */
#pragma once

#include "codegen/print/cb-print.h"
#include "runtime/engine/cb-engine.h"

/* Lists are NULL-terminated, or NULL. */
typedef struct {
  CbUnit unit;                    /* nvcc builds CB_UNIT_CUDA, and the C compiler the others */
  const char *prelude;            /* follows support/cb-events.h */
  const char *const *support;     /* more files of support/ to build with */
  const char *const *libraries;   /* such as "-lOpenCL", and other flags; -lm is always there */
  const char *const *environment; /* "NAME=VALUE" */
} CbNativeProgram;

/* A CbEngine's run. The program's events, output and exit fill the report. */
gboolean cb_native_run(CbRun *run, const CbNativeProgram *program, GError **error);

/* The text of a file of support/. */
const char *cb_support_text(const char *name);
/* CB_DEVICE, which says which device was chosen, and `more`. */
GStrv cb_native_environment(const CbRunOptions *options, const char *const *more);
/* `name`, and then the run's arguments. */
GStrv cb_native_argv(const CbRunOptions *options, const char *name);
