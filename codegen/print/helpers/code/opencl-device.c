/* The device, errors, waiting and events, for programs that run over OpenCL. The gpu_ types and
 * constants that stand for CUDA's come from cb-cuda-in-c.c. OpenCL's own errors are negative. */

#define GPU_ERROR_ILLEGAL_ADDRESS 700

#define GPU_ERROR_ASSERT 710

static cl_device_id gpu_device;

static cl_context gpu_context;

static cl_command_queue gpu_queue;

static cl_program gpu_program;

static cl_event gpu_gate; // holds back kernels that print

static cl_mem gpu_assertions; // not zero once an assertion in a kernel has failed

static int gpu_failed_assertion;

static gpu_error_t gpu_last_error;

static const char *gpu_get_error_string(gpu_error_t error) {
    static char other[32];
    switch (error) {
        case GPU_SUCCESS: return "no error";
        case GPU_ERROR_INVALID_VALUE: return "invalid argument";
        case GPU_ERROR_MEMORY_ALLOCATION: return "out of memory";
        case GPU_ERROR_INVALID_CONFIGURATION: return "invalid configuration argument";
        case GPU_ERROR_ILLEGAL_ADDRESS: return "a kernel was given a pointer that is not the device's";
        case GPU_ERROR_ASSERT: return "device-side assert triggered";
        case CL_INVALID_WORK_GROUP_SIZE:
        case CL_INVALID_WORK_ITEM_SIZE: return "this device cannot run blocks of this size";
        case CL_OUT_OF_RESOURCES: return "a kernel failed, or needs more than this device has";
    }
    snprintf(other, sizeof other, "OpenCL error %d", error);
    return other;
}

static const char *gpu_get_error_name(gpu_error_t error) {
    switch (error) {
        case GPU_SUCCESS: return "cudaSuccess";
        case GPU_ERROR_INVALID_VALUE: return "cudaErrorInvalidValue";
        case GPU_ERROR_MEMORY_ALLOCATION: return "cudaErrorMemoryAllocation";
        case GPU_ERROR_INVALID_CONFIGURATION: return "cudaErrorInvalidConfiguration";
    }
    return gpu_get_error_string(error);
}

// Stops the program when a call fails.
static void gpu_check(gpu_error_t error, const char *file, int line) {
    if (error != GPU_SUCCESS) {
        fprintf(stderr, "%s:%d: OpenCL: %s\n", file, line, gpu_get_error_string(error));
        exit(EXIT_FAILURE);
    }
}

#define GPU_CHECK(call) gpu_check((call), __FILE__, __LINE__)

static gpu_error_t gpu_remember(gpu_error_t error) {
    if (error != GPU_SUCCESS) {
        gpu_last_error = error;
    }
    return error;
}

static gpu_error_t gpu_peek_at_last_error(void) { return gpu_last_error; }

static gpu_error_t gpu_get_last_error(void) {
    gpu_error_t error = gpu_last_error;
    gpu_last_error = GPU_SUCCESS;
    return error;
}

static void gpu_give_up(const char *reason) {
    fprintf(stderr, "%s\n", reason);
    exit(EXIT_FAILURE);
}

// Devices count from 0 across all platforms, GPUs first.
static cl_device_id gpu_find_device(cl_uint wanted) {
    const cl_device_type kinds[] = {CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_ACCELERATOR};
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    clGetPlatformIDs(16, platforms, &platform_count);
    for (int kind = 0; kind < 2; kind++) {
        for (cl_uint i = 0; i < platform_count && i < 16; i++) {
            cl_device_id devices[64];
            cl_uint count = 0;
            clGetDeviceIDs(platforms[i], kinds[kind], 64, devices, &count);
            if (wanted < count && wanted < 64) {
                return devices[wanted];
            }
            wanted -= count;
        }
    }
    return NULL;
}

static void gpu_build_kernels(void) {
    // CUDA rounds the quotients and square roots of floats correctly, and OpenCL only if asked.
    cl_device_fp_config floats = 0;
    clGetDeviceInfo(gpu_device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    const char *options = floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                              ? "-w -cl-fp32-correctly-rounded-divide-sqrt" : "-w";
    const char *source = gpu_source;
    gpu_program = clCreateProgramWithSource(gpu_context, 1, &source, NULL, NULL);
    if (clBuildProgram(gpu_program, 1, &gpu_device, options, NULL, NULL) != CL_SUCCESS) {
        size_t size = 0;
        clGetProgramBuildInfo(gpu_program, gpu_device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
        char *log = calloc(size + 1, 1);
        clGetProgramBuildInfo(gpu_program, gpu_device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
        gpu_give_up(log);
    }
}

// Everything goes into one queue, and runs in order. The first call sets up the device, which the
// environment variable CB_DEVICE may choose.
static cl_command_queue gpu_start(void) {
    if (gpu_queue == NULL) {
        gpu_device = gpu_find_device(getenv("CB_DEVICE") != NULL ? atoi(getenv("CB_DEVICE")) : 0);
        if (gpu_device == NULL) {
            gpu_give_up("There is no such OpenCL device. Is a driver for it installed?");
        }
        gpu_context = clCreateContext(NULL, 1, &gpu_device, NULL, NULL, NULL);
        gpu_queue = clCreateCommandQueue(gpu_context, gpu_device, CL_QUEUE_PROFILING_ENABLE, NULL);
        if (gpu_queue == NULL) {
            gpu_give_up("The OpenCL device could not be opened.");
        }
        gpu_build_kernels();
    }
    return gpu_queue;
}

static gpu_error_t gpu_device_synchronize(void) {
    if (gpu_gate != NULL) {
        fflush(stdout);
        clSetUserEventStatus(gpu_gate, CL_COMPLETE);
        clReleaseEvent(gpu_gate);
        gpu_gate = NULL;
    }
    cl_int error = clFinish(gpu_start());
    if (error == CL_SUCCESS && gpu_assertions != NULL) {
        cl_int *mark = clEnqueueMapBuffer(gpu_queue, gpu_assertions, CL_TRUE, CL_MAP_READ, 0,
                                          sizeof *mark, 0, NULL, NULL, &error);
        gpu_failed_assertion = mark != NULL ? *mark : 0;
        clEnqueueUnmapMemObject(gpu_queue, gpu_assertions, mark, 0, NULL, NULL);
    }
    return gpu_remember(gpu_failed_assertion != 0 ? GPU_ERROR_ASSERT : error);
}

static gpu_error_t gpu_device_reset(void) { return gpu_device_synchronize(); }

// A steady clock, read once the device has finished its work.
static double cb_milliseconds(void) {
    GPU_CHECK(gpu_device_synchronize());
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

// All streams are the one queue, so their work never overlaps.
static gpu_error_t gpu_stream_create(gpu_stream_t *stream) {
    *stream = gpu_start();
    return GPU_SUCCESS;
}

#define gpu_stream_create_with_flags(stream, flags) ((void)(flags), gpu_stream_create(stream))

#define gpu_stream_synchronize(stream) ((void)(stream), gpu_device_synchronize())

static gpu_error_t gpu_stream_wait_event(gpu_stream_t stream, gpu_event_t event, unsigned int flags) {
    (void)stream, (void)event, (void)flags;
    return GPU_SUCCESS;
}

static gpu_error_t gpu_stream_destroy(gpu_stream_t stream) {
    return gpu_remember(stream != NULL ? GPU_SUCCESS : GPU_ERROR_INVALID_VALUE);
}

// An event points to the marker that it was last recorded as.
static gpu_error_t gpu_event_create(gpu_event_t *event) {
    *event = calloc(1, sizeof(cl_event));
    return gpu_remember(*event != NULL ? GPU_SUCCESS : GPU_ERROR_MEMORY_ALLOCATION);
}

#define gpu_event_create_with_flags(event, flags) ((void)(flags), gpu_event_create(event))

static void gpu_forget_marker(cl_event *marker) {
    if (marker != NULL && *marker != NULL) {
        clReleaseEvent(*marker);
    }
}

static gpu_error_t gpu_event_record(gpu_event_t event, gpu_stream_t stream) {
    (void)stream;
    gpu_forget_marker(event);
    return gpu_remember(clEnqueueMarkerWithWaitList(gpu_start(), 0, NULL, event));
}

#define gpu_event_synchronize(event) ((void)(event), gpu_device_synchronize())

static gpu_error_t gpu_event_elapsed_time(float *ms, gpu_event_t start, gpu_event_t stop) {
    cl_event *markers[] = {start, stop};
    cl_ulong nanoseconds[2] = {0};
    gpu_error_t error = gpu_device_synchronize();
    for (int i = 0; i < 2 && error == GPU_SUCCESS; i++) {
        error = clGetEventProfilingInfo(*markers[i], CL_PROFILING_COMMAND_END, sizeof(cl_ulong),
                                        &nanoseconds[i], NULL);
    }
    *ms = (cl_long)(nanoseconds[1] - nanoseconds[0]) / 1e6;
    return gpu_remember(error);
}

static gpu_error_t gpu_event_destroy(gpu_event_t event) {
    gpu_forget_marker(event);
    free(event);
    return GPU_SUCCESS;
}
