/* Each launch or copy gets a pair of events in its stream. They are read later, in batches, so the
 * program's host and device overlap as they would without us. */
#include "cb-timing.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cb-driver.h"
#include "cb-events.h"

#define MAX_PENDING 512
#define MAX_HELD 256
#define NO_KERNEL (-1)

enum { FUNCTION_SHARED = 1, FUNCTION_LOCAL = 3, FUNCTION_REGISTERS = 4 };
enum { POINTER_MEMORY_TYPE = 2, MEMORY_HOST = 1, HOST_MAPPED = 2 };

typedef struct {
  void *begin, *end, *stream;
  unsigned block;
  int kernel, direction;
  unsigned grid[3], threads[3];
  unsigned long bytes; /* copied, or of dynamic shared memory */
  void *function;
} Activity;

/* A ring, whose entries from `reported` up to `begun` are pending. */
static Activity ring[MAX_PENDING];
static unsigned reported, begun;
/* After a kernel's fault the driver answers no question, so each launch is followed by a write to
 * its place in this host memory. The first launch without one is to blame. */
static volatile unsigned *finished;

/* An idle GPU would note the first event and then wait for the host to finish launching, which adds
 * 15 µs or more to a first launch. So the stream is held until `released`, in host memory, reaches
 * `held`. Past MAX_HELD launches the driver is warm, and holding would only slow a tight loop. */
static volatile unsigned *released;
static atomic_uint held;

static void *origin;      /* the event that the timeline counts from */
static int refused_error; /* of the last launch or copy, which then did not start */
static bool failed;

static double elapsed(void *from, void *to) {
  float ms = 0;
  return cb_driver.cuEventElapsedTime(&ms, from, to) == 0 ? ms : NAN;
}

static void record(void **event, void *stream) {
  if (*event == NULL)
    cb_driver.cuEventCreate(event, 0);
  cb_driver.cuEventRecord(*event, stream);
}

/* GB/s of the best of a few copies, each too large for the cache; 0 if there is no room. */
static double measure_copy_speed(void) {
  const size_t bytes = (size_t)256 << 20;
  char *memory = NULL;
  if (cb_driver.cuMemAlloc((void **)&memory, 2 * bytes) != 0)
    return 0;
  /* The first copies each way also set up the driver's own buffers. */
  static char staged[1 << 17];
  cb_driver.cuMemcpyHtoD(memory, staged, sizeof staged);
  cb_driver.cuMemcpyDtoH(staged, memory, sizeof staged);
  double best = 0;
  for (Activity *copy = ring; copy < ring + 3; copy++) {
    record(&copy->begin, NULL);
    cb_driver.cuMemcpyDtoDAsync(memory, memory + bytes, bytes, NULL);
    record(&copy->end, NULL);
  }
  cb_driver.cuCtxSynchronize();
  for (const Activity *copy = ring; copy < ring + 3; copy++) {
    double speed = 2.0 * bytes / elapsed(copy->begin, copy->end) / 1e6;
    best = speed > best ? speed : best;
  }
  cb_driver.cuMemFree(memory);
  return best;
}

void cb_timing_start(void) {
  void *context = NULL;
  char name[256] = "";
  cb_driver_require(cb_driver.cuDevicePrimaryCtxRetain(&context, 0));
  cb_driver_require(cb_driver.cuCtxSetCurrent(context));
  cb_driver_require(cb_driver.cuMemHostAlloc((void **)&finished,
                                             (MAX_PENDING + 1) * sizeof *finished, HOST_MAPPED));
  released = finished + MAX_PENDING;
  *released = 0;
  cb_driver.cuDeviceGetName(name, sizeof name, 0);
  cb_event_device(name, measure_copy_speed());
}

static int function_attribute(void *function, int attribute) {
  int value = 0;
  cb_driver.cuFuncGetAttribute(&value, attribute, function);
  return value;
}

/* Whether the last launch of this kernel had the same shape. With many kernels, it may forget. */
static bool is_like_the_last(const Activity *launch) {
  static Activity recent[32];
  Activity *last = &recent[launch->kernel % 32];
  bool alike = last->function == launch->function && last->bytes == launch->bytes &&
               memcmp(last->threads, launch->threads, sizeof last->threads) == 0;
  *last = *launch;
  return alike;
}

static void report_resources(const Activity *launch) {
  int threads = launch->threads[0] * launch->threads[1] * launch->threads[2], blocks = 0;
  if (cb_driver.cuOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, launch->function, threads,
                                                            launch->bytes) != 0)
    return;
  int warp = cb_driver_attribute(0, CB_GPU_WARP_SIZE);
  int resident = blocks * ((threads + warp - 1) / warp * warp);
  cb_event_resources(launch->kernel, function_attribute(launch->function, FUNCTION_REGISTERS),
                     function_attribute(launch->function, FUNCTION_SHARED) + launch->bytes,
                     function_attribute(launch->function, FUNCTION_LOCAL),
                     (double)resident / cb_driver_attribute(0, CB_GPU_THREADS_PER_MULTIPROCESSOR));
}

static void report_oldest(void) {
  const Activity *activity = &ring[reported++ % MAX_PENDING];
  cb_driver.cuEventSynchronize(activity->end);
  double start = elapsed(origin, activity->begin), ms = elapsed(activity->begin, activity->end);
  unsigned long stream = (unsigned long)activity->stream;
  if (activity->kernel == NO_KERNEL) {
    cb_event_copy(activity->block, activity->direction, activity->bytes, stream, start, ms);
    return;
  }
  cb_event_launch(activity->block, activity->kernel, activity->grid, activity->threads, stream,
                  start, ms);
  if (!is_like_the_last(activity))
    report_resources(activity);
}

/* A launch may itself wait for the device, to enlarge its stacks say, and must not wait for ever.
 */
static void *release_regularly(void *unused) {
  while (*released < MAX_HELD) {
    usleep(2000);
    *released = held;
  }
  return unused;
}

static void hold(void *stream) {
  pthread_t releaser;
  if (held == MAX_HELD ||
      (held == 0 && pthread_create(&releaser, NULL, release_regularly, NULL) != 0))
    return;
  cb_driver.cuStreamWaitValue32(stream, released, ++held, 0);
}

static Activity *begin(int kernel, unsigned long bytes, void *stream) {
  if (begun - reported == MAX_PENDING)
    report_oldest();
  if (origin == NULL)
    record(&origin, stream);
  Activity *activity = &ring[begun % MAX_PENDING];
  activity->block = cb_block;
  activity->kernel = kernel;
  activity->bytes = bytes;
  activity->stream = stream;
  finished[begun % MAX_PENDING] = 0;
  if (activity->end == NULL) /* not between the two records, where it would be timed */
    cb_driver.cuEventCreate(&activity->end, 0);
  if (kernel != NO_KERNEL)
    hold(stream);
  record(&activity->begin, stream);
  return activity;
}

void cb_timing_begin_launch(int kernel, void *function, const unsigned grid[3],
                            const unsigned threads[3], unsigned long shared, void *stream) {
  Activity *launch = begin(kernel, shared, stream);
  launch->function = function;
  memcpy(launch->grid, grid, sizeof launch->grid);
  memcpy(launch->threads, threads, sizeof launch->threads);
}

static bool is_on_device(const void *address) {
  unsigned type = MEMORY_HOST;
  return cb_driver.cuPointerGetAttribute(&type, POINTER_MEMORY_TYPE, address) == 0 &&
         type != MEMORY_HOST;
}

void cb_timing_begin_copy(const void *to, const void *from, unsigned long bytes, int kind,
                          void *stream) {
  static const int directions[] = {CB_ON_HOST, CB_TO_DEVICE, CB_TO_HOST, CB_ON_DEVICE};
  if (kind < 0 || kind > 3) /* cudaMemcpyDefault */
    kind = is_on_device(to) + 2 * is_on_device(from);
  begin(NO_KERNEL, bytes, stream)->direction = directions[kind];
}

static void end(void) {
  unsigned index = begun++ % MAX_PENDING;
  record(&ring[index].end, ring[index].stream);
  if (ring[index].kernel != NO_KERNEL)
    cb_driver.cuStreamWriteValue32(ring[index].stream, &finished[index], 1, 0);
}

int cb_timing_end(int error) {
  if (error == 0)
    end();
  *released = held;
  return refused_error = error;
}

static unsigned block_of_faulty_launch(void) {
  for (unsigned i = reported; i != begun; i++) {
    if (ring[i % MAX_PENDING].kernel != NO_KERNEL && !finished[i % MAX_PENDING]) {
      begun = i + 1; /* the later ones never ran */
      return ring[i % MAX_PENDING].block;
    }
  }
  return cb_block;
}

static void report_kernel_fault(int error) {
  const char *kind = error == CB_CUDA_ILLEGAL_ADDRESS ? "out-of-bounds"
                     : error == CB_CUDA_MISALIGNED    ? "misaligned"
                     : error == CB_CUDA_ASSERT        ? "assertion"
                                                      : "cuda-error";
  cb_event_fault(block_of_faulty_launch(), kind, cb_driver_explain(error));
}

static void report_refusal(const Activity *activity, const char *text) {
  if (activity->kernel == NO_KERNEL) {
    cb_event_fault(activity->block, "bad-copy", text);
    return;
  }
  const unsigned *grid = activity->grid, *threads = activity->threads;
  char detail[256];
  snprintf(detail, sizeof detail, "<<<(%u, %u, %u), (%u, %u, %u), %lu>>>: %s", grid[0], grid[1],
           grid[2], threads[0], threads[1], threads[2], activity->bytes, text);
  cb_event_fault(activity->block, "bad-launch", detail);
}

void cb_cuda_fail(int error, const char *text) {
  int fault = cb_driver.cuCtxSynchronize();
  if (fault != 0)
    report_kernel_fault(fault);
  else if (error == refused_error)
    report_refusal(&ring[begun % MAX_PENDING], text);
  else
    cb_event_fault(cb_block, error == CB_CUDA_OUT_OF_MEMORY ? "limit" : "cuda-error", text);
  failed = true;
  exit(1);
}

void cb_timing_finish(void) {
  int fault = cb_driver.cuCtxSynchronize();
  if (fault != 0 && !failed)
    report_kernel_fault(fault);
  while (reported != begun)
    report_oldest();
}

double cb_milliseconds(void) {
  int fault = cb_driver.cuCtxSynchronize();
  if (fault != 0)
    cb_cuda_fail(fault, cb_driver_explain(fault));
  return cb_now();
}
