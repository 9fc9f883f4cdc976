/* Reports as tables, with a bar beside each figure so that the table is its own chart. */
#pragma once

#include <gtk/gtk.h>

#include "runtime/engine/cb-report.h"

/* NULL when the run had none. */
GtkWidget *cb_kernel_table_new(const CbReport *report);
GtkWidget *cb_copy_table_new(const CbReport *report);
/* Which loops ran in parallel, and why the others did not. */
GtkWidget *cb_loop_table_new(CbCompilation *compilation);
/* A row for each of `reports`, named by its text in `labels`. */
GtkWidget *cb_comparison_table_new(const char *heading, const GPtrArray *labels,
                                   const GPtrArray *reports);
