/* What a run or a compilation found, for people, on standard error. */
#pragma once

#include "runtime/engine/cb-report.h"

/* Which loops are parallel, and why the others are not. */
void cb_show_loops(const CbCompilation *compilation, const char *path);
/* Where it ran, and the table of kernels and copies. */
void cb_show_summary(const CbReport *report);
void cb_show_speed_up(const CbReport *cpu, const CbReport *device);
