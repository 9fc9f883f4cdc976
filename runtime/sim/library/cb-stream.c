/* Streams, events and waiting. Work runs in the order in which the host gives it, which is one of
 * the orders that CUDA allows. */
#include <glib/gi18n.h>

#include "runtime/sim/library/cb-call.h"
#include "runtime/sim/machine/cb-fault.h"

/* Lower values are CUDA's names for its default streams. */
#define FIRST_HANDLE 16
#define MAX_HANDLES (1 << 22)

static CbHandle *find_handle(CbMachine *machine, guint64 value, CbHandleKind kind) {
  GArray *handles = machine->library.handles;
  CbHandle *handle = value - FIRST_HANDLE < handles->len
                         ? &g_array_index(handles, CbHandle, value - FIRST_HANDLE)
                         : NULL;
  if (handle != NULL && handle->kind == kind)
    return handle;
  cb_fault_describe(cb_fault_stop(machine, CB_DIAGNOSTIC_CUDA_ERROR),
                    _("Create it before its first use, and destroy it after its last."),
                    kind == CB_HANDLE_STREAM
                        ? _("this stream was never created, or has been destroyed")
                        : _("this event was never created, or has been destroyed"));
  return NULL;
}

gboolean cb_cuda_find_stream(CbMachine *machine, guint64 handle, guint *number) {
  *number = 0;
  if (handle < FIRST_HANDLE)
    return TRUE;
  CbHandle *stream = find_handle(machine, handle, CB_HANDLE_STREAM);
  if (stream == NULL)
    return FALSE;
  if (stream->number == 0)
    stream->number = ++machine->library.n_streams_used;
  *number = stream->number;
  return TRUE;
}

void cb_cuda_synchronize(CbMachine *machine) {
  GString *output = machine->library.device_output;
  cb_machine_show_output(machine, CB_STREAM_OUT, output->str, output->len);
  g_string_truncate(output, 0);
  g_array_set_size(machine->library.pending, 0);
  machine->races.unawaited = 0;
}

gboolean cb_cuda_check_idle(CbMachine *machine, const CbSpan *span, CbAccessKind kind) {
  gboolean is_idle = machine->races.unawaited == 0 || span->allocation->cell_size == 0;
  if (cb_races_is_unawaited(&machine->races, span, kind))
    cb_fault_host_race(machine, span, machine->grid->launch);
  for (guint i = 0; i < machine->library.pending->len; i++) {
    const CbPendingCopy *copy = &g_array_index(machine->library.pending, CbPendingCopy, i);
    if (copy->allocation != span->number ||
        (!cb_access_changes(kind) && !cb_access_changes(copy->kind)))
      continue;
    is_idle = FALSE;
    if (span->at < copy->end && copy->start < span->at + span->size)
      cb_fault_host_race(machine, span, copy->block);
  }
  return is_idle;
}

static gint64 create(const CbCall *call, CbHandleKind kind) {
  GArray *handles = call->machine->library.handles;
  CbHandle handle = {.kind = kind};
  if (handles->len == MAX_HANDLES)
    cb_fault_describe(cb_fault_stop(call->machine, CB_DIAGNOSTIC_LIMIT),
                      _("Create them once, outside the loop."),
                      _("the program has created more than %d streams and events"), MAX_HANDLES);
  g_array_append_val(handles, handle);
  return cb_call_give(call, 0, CB_SCALAR_U64, (CbWord){.bits = FIRST_HANDLE + handles->len - 1});
}

static CbHandle *handle_at(const CbCall *call, guint index, CbHandleKind kind) {
  return find_handle(call->machine, cb_call_address(call, index), kind);
}

static gboolean is_stream_at(const CbCall *call, guint index) {
  return cb_call_address(call, index) < FIRST_HANDLE ||
         handle_at(call, index, CB_HANDLE_STREAM) != NULL;
}

static gint64 destroy(const CbCall *call, CbHandleKind kind) {
  CbHandle *handle = handle_at(call, 0, kind);
  if (handle != NULL)
    handle->kind = CB_HANDLE_DESTROYED;
  return 0;
}

static gint64 call_stream_create(const CbCall *call) { return create(call, CB_HANDLE_STREAM); }

static gint64 call_event_create(const CbCall *call) { return create(call, CB_HANDLE_EVENT); }

static gint64 call_stream_destroy(const CbCall *call) { return destroy(call, CB_HANDLE_STREAM); }

static gint64 call_event_destroy(const CbCall *call) { return destroy(call, CB_HANDLE_EVENT); }

/* Of the device, or of one stream. */
static gint64 call_synchronize(const CbCall *call) {
  if (is_stream_at(call, 0))
    cb_cuda_synchronize(call->machine);
  return 0;
}

static gint64 call_event_synchronize(const CbCall *call) {
  if (handle_at(call, 0, CB_HANDLE_EVENT) != NULL)
    cb_cuda_synchronize(call->machine);
  return 0;
}

static gint64 call_stream_wait_event(const CbCall *call) {
  if (is_stream_at(call, 0))
    handle_at(call, 1, CB_HANDLE_EVENT);
  return 0;
}

static gint64 call_event_record(const CbCall *call) {
  CbHandle *event = is_stream_at(call, 1) ? handle_at(call, 0, CB_HANDLE_EVENT) : NULL;
  if (event != NULL)
    event->steps = call->machine->steps;
  return 0;
}

static gint64 call_event_elapsed_time(const CbCall *call) {
  const CbHandle *start = handle_at(call, 1, CB_HANDLE_EVENT),
                 *stop = handle_at(call, 2, CB_HANDLE_EVENT);
  if (start == NULL || stop == NULL)
    return 0;
  if (start->steps == 0 || stop->steps == 0)
    cb_fault_describe(cb_fault_stop(call->machine, CB_DIAGNOSTIC_CUDA_ERROR),
                      _("Record one event before the work and the other after it."),
                      _("one of these events has not been recorded"));
  cb_machine_read_clock(call->machine);
  float ms = (float)((double)(gint64)(stop->steps - start->steps) / 1e6);
  return cb_call_give(call, 0, CB_SCALAR_F32, (CbWord){.f32 = ms});
}

CbBuiltinTable cb_stream_functions = {
    [CB_BUILTIN_CUDA_DEVICE_SYNCHRONIZE] = call_synchronize,
    [CB_BUILTIN_CUDA_STREAM_CREATE] = call_stream_create,
    [CB_BUILTIN_CUDA_STREAM_CREATE_WITH_FLAGS] = call_stream_create,
    [CB_BUILTIN_CUDA_STREAM_SYNCHRONIZE] = call_synchronize,
    [CB_BUILTIN_CUDA_STREAM_WAIT_EVENT] = call_stream_wait_event,
    [CB_BUILTIN_CUDA_STREAM_DESTROY] = call_stream_destroy,
    [CB_BUILTIN_CUDA_EVENT_CREATE] = call_event_create,
    [CB_BUILTIN_CUDA_EVENT_CREATE_WITH_FLAGS] = call_event_create,
    [CB_BUILTIN_CUDA_EVENT_RECORD] = call_event_record,
    [CB_BUILTIN_CUDA_EVENT_SYNCHRONIZE] = call_event_synchronize,
    [CB_BUILTIN_CUDA_EVENT_ELAPSED_TIME] = call_event_elapsed_time,
    [CB_BUILTIN_CUDA_EVENT_DESTROY] = call_event_destroy,
};
