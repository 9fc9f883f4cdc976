/* Device memory and copies, for programs that run over OpenCL. */

// OpenCL has buffers, and no pointers to them. So that the program can compute with device
// pointers, each buffer gets a range of addresses at which the host has no memory.
typedef struct gpu_buffer {
    cl_mem memory;
    uintptr_t start;
    size_t bytes;
    const void *symbol; // the variable that it stands for, or NULL
    struct gpu_buffer *next;
} gpu_buffer;

#define GPU_FIRST_ADDRESS ((uintptr_t)1 << 62)

static gpu_buffer *gpu_buffers;

static void *gpu_add_buffer(size_t bytes, void *symbol) {
    static uintptr_t next_address = GPU_FIRST_ADDRESS;
    gpu_start();
    cl_mem_flags flags = CL_MEM_READ_WRITE | (symbol != NULL ? CL_MEM_COPY_HOST_PTR : 0);
    cl_mem memory = clCreateBuffer(gpu_context, flags, bytes, symbol, NULL);
    gpu_buffer *buffer = memory != NULL ? malloc(sizeof *buffer) : NULL;
    if (buffer == NULL) {
        return NULL;
    }
    *buffer = (gpu_buffer){memory, next_address, bytes, symbol, gpu_buffers};
    gpu_buffers = buffer;
    next_address += (bytes / 4096 + 2) * 4096;
    return (void *)buffer->start;
}

static gpu_error_t gpu_malloc(void **pointer, size_t bytes) {
    *pointer = bytes > 0 ? gpu_add_buffer(bytes, NULL) : NULL;
    return gpu_remember(*pointer != NULL || bytes == 0 ? GPU_SUCCESS : GPU_ERROR_MEMORY_ALLOCATION);
}

static gpu_error_t gpu_free(void *pointer) {
    for (gpu_buffer **link = &gpu_buffers; *link != NULL; link = &(*link)->next) {
        gpu_buffer *buffer = *link;
        if (buffer->start == (uintptr_t)pointer) {
            gpu_error_t error = gpu_device_synchronize();
            clReleaseMemObject(buffer->memory);
            *link = buffer->next;
            free(buffer);
            return error;
        }
    }
    return gpu_remember(pointer == NULL ? GPU_SUCCESS : GPU_ERROR_INVALID_VALUE);
}

static gpu_error_t gpu_malloc_host(void **pointer, size_t bytes) {
    *pointer = malloc(bytes);
    return gpu_remember(*pointer != NULL || bytes == 0 ? GPU_SUCCESS : GPU_ERROR_MEMORY_ALLOCATION);
}

#define gpu_host_alloc(pointer, bytes, flags) ((void)(flags), gpu_malloc_host(pointer, bytes))

static gpu_error_t gpu_free_host(void *pointer) {
    free(pointer);
    return GPU_SUCCESS;
}

// The buffer that holds all these bytes, or NULL.
static cl_mem gpu_find_buffer(const void *pointer, size_t bytes, size_t *offset) {
    for (gpu_buffer *buffer = gpu_buffers; buffer != NULL; buffer = buffer->next) {
        *offset = (uintptr_t)pointer - buffer->start;
        if (*offset <= buffer->bytes && bytes <= buffer->bytes - *offset) {
            return buffer->memory;
        }
    }
    *offset = 0;
    return NULL;
}

static gpu_error_t gpu_memcpy(void *to, const void *from, size_t bytes, gpu_memcpy_kind kind) {
    bool to_device = (uintptr_t)to >= GPU_FIRST_ADDRESS;
    bool from_device = (uintptr_t)from >= GPU_FIRST_ADDRESS;
    size_t to_offset, from_offset;
    cl_mem target = gpu_find_buffer(to, bytes, &to_offset);
    cl_mem source = gpu_find_buffer(from, bytes, &from_offset);
    gpu_error_t error = gpu_device_synchronize();
    if (error != GPU_SUCCESS || bytes == 0) {
        return error;
    }
    if ((kind != GPU_MEMCPY_DEFAULT && kind != 2 * from_device + to_device) ||
        (to_device && target == NULL) || (from_device && source == NULL)) {
        error = GPU_ERROR_INVALID_VALUE;
    } else if (to_device && from_device) {
        error = clEnqueueCopyBuffer(gpu_queue, source, target, from_offset, to_offset, bytes, 0, NULL, NULL);
    } else if (to_device) {
        error = clEnqueueWriteBuffer(gpu_queue, target, CL_TRUE, to_offset, bytes, from, 0, NULL, NULL);
    } else if (from_device) {
        error = clEnqueueReadBuffer(gpu_queue, source, CL_TRUE, from_offset, bytes, to, 0, NULL, NULL);
    } else {
        memmove(to, from, bytes);
    }
    return gpu_remember(error);
}

#define gpu_memcpy_async(to, from, bytes, kind, stream) ((void)(stream), gpu_memcpy(to, from, bytes, kind))

static gpu_error_t gpu_memset(void *pointer, int value, size_t bytes) {
    size_t offset;
    cl_mem memory = gpu_find_buffer(pointer, bytes, &offset);
    cl_uchar byte = value;
    if (bytes == 0 || memory == NULL) {
        return gpu_remember(bytes == 0 ? GPU_SUCCESS : GPU_ERROR_INVALID_VALUE);
    }
    return gpu_remember(clEnqueueFillBuffer(gpu_queue, memory, &byte, 1, offset, bytes, 0, NULL, NULL));
}

#define gpu_memset_async(pointer, value, bytes, stream) ((void)(stream), gpu_memset(pointer, value, bytes))

// The device pointer of a global variable of the device's. The host's variable of the same name
// only holds its first value.
static void *gpu_symbol(const volatile void *variable, size_t bytes) {
    for (gpu_buffer *buffer = gpu_buffers; buffer != NULL; buffer = buffer->next) {
        if (buffer->symbol == variable) {
            return (void *)buffer->start;
        }
    }
    return gpu_add_buffer(bytes, (void *)variable);
}

static gpu_error_t gpu_memcpy_to_symbol(void *symbol, const void *from, size_t bytes, size_t offset,
                                        gpu_memcpy_kind kind) {
    return gpu_memcpy((char *)symbol + offset, from, bytes, kind);
}

static gpu_error_t gpu_memcpy_from_symbol(void *to, void *symbol, size_t bytes, size_t offset,
                                          gpu_memcpy_kind kind) {
    return gpu_memcpy(to, (char *)symbol + offset, bytes, kind);
}
