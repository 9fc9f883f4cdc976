/* Finds the compilers. */
#pragma once

#include "runtime/engine/cb-run.h"

/* The one that the user chose, else on PATH, by CUDA_PATH or in the usual places. */
char *cb_find_nvcc(const CbRunOptions *options, GError **error);
char *cb_find_cc(GError **error);
/* The files and library names under which NVRTC may be, best first. */
GStrv cb_nvrtc_candidates(const CbRunOptions *options);
