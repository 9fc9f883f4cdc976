/* One test of the lab that is being made, as a row that opens. Its Remove button activates
 * "maker.remove-test" with the test's index. */
#pragma once

#include <adwaita.h>

#include "runtime/lab/cb-lab.h"

GtkWidget *cb_test_row_new(CbLab *lab, guint index);
