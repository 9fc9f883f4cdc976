/* The NVIDIA GPUs of this computer, as the worker finds them. */
#pragma once

#include "runtime/engine/cb-devices.h"
#include "runtime/native/cb-child.h"

/* Starts cublocks-worker for `options`' device and toolkit, to run a program or else to probe. */
CbChild *cb_worker_start(const CbRunOptions *options, gboolean probe, GError **error);

/* The compute capability of the chosen GPU, such as 90. 0 if there is none, or no nvcc for it. */
guint cb_gpu_for_nvcc(const CbRunOptions *options, GCancellable *cancellable, GError **error);
void cb_gpus_list(CbDevices *devices, const CbRunOptions *options);
