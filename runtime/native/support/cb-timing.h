/* Times launches and copies with CUDA events, and finds the block behind an error. Programs from
 * nvcc and from NVRTC share it. Like cb-events.h, it is part of their prelude. */
#ifndef CB_TIMING_H
#define CB_TIMING_H

#ifdef __cplusplus
extern "C" {
#endif

/* Makes the context of the open driver, and measures how fast the device copies. */
void cb_timing_start(void);
/* Waits for the device, and reports all that is not yet reported. */
void cb_timing_finish(void);

/* A launch or copy stands between one of these and cb_timing_end(), which returns `error`. */
void cb_timing_begin_launch(int kernel, void *function, const unsigned grid[3],
                            const unsigned threads[3], unsigned long shared, void *stream);
/* `kind` is a cudaMemcpyKind. */
void cb_timing_begin_copy(const void *to, const void *from, unsigned long bytes, int kind,
                          void *stream);
int cb_timing_end(int error);

/* Reports a failed call on the block that is to blame, and exits. */
__attribute__((noreturn)) void cb_cuda_fail(int error, const char *text);

double cb_milliseconds(void);

#ifdef __cplusplus
}
#endif

#endif
