/* Launching kernels, for programs that run over OpenCL. */

static gpu_error_t gpu_argument_error; // of the launch that is being prepared

static cl_kernel gpu_find_kernel(const char *name) {
    gpu_start();
    gpu_argument_error = GPU_SUCCESS;
    return clCreateKernel(gpu_program, name, NULL);
}

// Returns how far into the buffer the pointer is.
static cl_ulong gpu_pass_buffer(cl_kernel kernel, cl_uint index, const volatile void *pointer) {
    size_t offset;
    cl_mem memory = gpu_find_buffer((const void *)pointer, 0, &offset);
    if (memory == NULL && pointer != NULL) {
        gpu_argument_error = GPU_ERROR_ILLEGAL_ADDRESS;
    }
    clSetKernelArg(kernel, index, sizeof memory, &memory);
    return offset;
}

static void gpu_pass_buffer_and_offset(cl_kernel kernel, cl_uint index, const volatile void *pointer) {
    cl_ulong offset = gpu_pass_buffer(kernel, index, pointer);
    clSetKernelArg(kernel, index + 1, sizeof offset, &offset);
}

static void gpu_pass_local_memory(cl_kernel kernel, cl_uint index, size_t bytes) {
    if (bytes > 48 * 1024) {
        gpu_argument_error = GPU_ERROR_INVALID_VALUE;
    }
    clSetKernelArg(kernel, index, bytes > 0 ? bytes : 1, NULL);
}

static void *gpu_assertion_flag(void) {
    static const cl_int none;
    size_t offset;
    void *flag = gpu_symbol(&none, sizeof none);
    gpu_assertions = gpu_find_buffer(flag, 0, &offset);
    return flag;
}

// A block is a work-group, and a thread is a work-item. CUDA's limits hold here too.
static gpu_error_t gpu_launch(cl_kernel kernel, dim3 grid, dim3 threads) {
    size_t local[] = {threads.x, threads.y, threads.z};
    size_t global[] = {grid.x * local[0], grid.y * local[1], grid.z * local[2]};
    gpu_error_t error = gpu_argument_error;
    if (global[0] == 0 || global[1] == 0 || global[2] == 0 || 1.0 * local[0] * local[1] * local[2] > 1024 ||
        threads.z > 64 || grid.x > 2147483647 || grid.y > 65535 || grid.z > 65535) {
        error = GPU_ERROR_INVALID_CONFIGURATION;
    }
    // What a kernel prints must not appear until the host waits for it, as in CUDA.
    if (gpu_gate == NULL && strstr(gpu_source, "printf(") != NULL) {
        gpu_gate = clCreateUserEvent(gpu_context, NULL);
    }
    if (error == GPU_SUCCESS) {
        error = clEnqueueNDRangeKernel(gpu_queue, kernel, 3, NULL, global, local, gpu_gate != NULL,
                                       gpu_gate != NULL ? &gpu_gate : NULL, NULL);
    }
    clReleaseKernel(kernel);
    return gpu_remember(error);
}
