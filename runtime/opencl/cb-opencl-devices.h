/* The OpenCL devices of this computer. */
#pragma once

#include "runtime/engine/cb-devices.h"

void cb_opencl_list_devices(CbDevices *devices, const CbRunOptions *options);

/* The text of a file of support/. Never freed. */
const char *cb_opencl_support_text(const char *name);
/* What to install when a program cannot be built against OpenCL. */
const char *cb_opencl_missing_files(void);
