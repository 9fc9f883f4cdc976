/* cublocks-worker runs one program on an NVIDIA GPU, and is the only process of ours that loads
 * NVIDIA's libraries. It does all that it can before it knows the program, so one that is started
 * early answers at once. Like the programs that it runs, it uses libc alone. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Loads the first of these files that it can. */
bool cb_nvrtc_open(char *const *candidates);
/* As CUDA writes versions: 13000 for 13.0. */
int cb_nvrtc_version(void);
/* Pays for the slow first compilation. `capability` is 90 for compute capability 9.0. */
void cb_nvrtc_warm_up(int capability);
/* An image for the driver to load, kept in a file whose name starts with `cache`. NULL, with the
 * log on standard error, if it does not compile. */
char *cb_nvrtc_build(const char *source_path, const char *cache, int capability);

/* Readies the functions of cb-cuda-api.h, and returns the driver's error. */
int cb_runtime_load(const char *image, char *const *kernel_names, char *const *symbol_names);

/* Describes NVRTC and each GPU on standard output, as a key file. */
void cb_probe(char *const *nvrtc_candidates);
