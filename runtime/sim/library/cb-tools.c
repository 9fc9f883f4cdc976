/* cuBlocks' own built-ins. */
#include "runtime/sim/library/cb-call.h"

static gint64 call_milliseconds(const CbCall *call) {
  cb_cuda_synchronize(call->machine);
  return cb_real((double)cb_machine_read_clock(call->machine) / 1e6);
}

CbBuiltinTable cb_tool_functions = {
    [CB_BUILTIN_MILLISECONDS] = call_milliseconds,
};
