/* How a native program reports to cuBlocks. This is compiled into users' programs, so it includes
 * nothing, and all its names start with cb_ or CB_.
 *
 * Standard output is the program's alone. An event is one line on standard error: CB_FRAME, a word,
 * and fields after tabs. That survives ssh and srun. A `line` is a line of the generated source,
 * which the source map turns into a block. Linking with cb-events.c also makes output live, and
 * reports a crash with the lines that led to it. */
#pragma once

#define CB_FRAME "\036cublocks:"

#ifdef __cplusplus
extern "C" {
#endif

/* In the order of CbCopyDirection. */
enum { CB_TO_DEVICE, CB_TO_HOST, CB_ON_DEVICE, CB_ON_HOST };

/* `copy_speed` is in GB/s, read plus written, or 0. The last call counts. */
void cb_event_device(const char *name, double copy_speed);
/* What a kernel takes; 0 for what is unknown. `occupancy` is from 0 to 1. */
void cb_event_resources(const char *kernel, int registers, unsigned long shared,
                        unsigned long local, double occupancy);
/* `start` is in milliseconds from any fixed moment; `stream` is any number, 0 for the default. */
void cb_event_launch(int line, const char *kernel, const unsigned grid[3],
                     const unsigned threads[3], unsigned long stream, double start, double ms);
void cb_event_copy(int line, int direction, unsigned long bytes, unsigned long stream, double start,
                   double ms);
/* `kind` is a diagnostic's, such as "bad-launch". An error in the words of the device's library. */
void cb_event_fault(int line, const char *kind, const char *message);

/* Around each loop that a GPU would run as a kernel. They may nest. */
void cb_loop_begin(void);
void cb_loop_end(void);

#ifdef __cplusplus
}
#endif
