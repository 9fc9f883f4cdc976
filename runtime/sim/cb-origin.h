/* Where the values in an array came from, so that a grader can tell that kernels did the work.
 * The simulator follows whole arrays through copies, kernels and host code. */
#pragma once

typedef enum {
  CB_ORIGIN_INPUT = 1 << 0,  /* they depend on data that the program loaded */
  CB_ORIGIN_KERNEL = 1 << 1, /* a kernel wrote them, or what they depend on */
  /* Host code wrote them, or what they depend on, after it had read… */
  CB_ORIGIN_HOST_FROM_INPUT = 1 << 2,  /* …input that no kernel had worked on */
  CB_ORIGIN_HOST_FROM_KERNEL = 1 << 3, /* …what kernels made of the input */
} CbOrigin;
