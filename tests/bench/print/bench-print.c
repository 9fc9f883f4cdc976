/* How long loading, compiling and printing take, for programs of about 100 to 100,000 blocks. */
#include <stdio.h>
#include <time.h>

#include "blocks/file/cb-program-file.h"
#include "blocks/formula/cb-formula.h"
#include "blocks/tree/cb-walk.h"
#include "codegen/print/cb-print.h"

#define REPEATS 30

#define KERNEL                                                                                     \
  "kernel multiply%u(const float a[][], const float b[][], float c[][], int n) {"                  \
  "  shared float left[16][16]; shared float right[16][16];"                                       \
  "  int row = @global-index(y); int col = @global-index(x); float sum = 0.0f;"                    \
  "  for (int t = 0; t < n; t += 16) {"                                                            \
  "    left[threadIdx.y][threadIdx.x] = row < n ? a[row][t + threadIdx.x] : 0.0f;"                 \
  "    right[threadIdx.y][threadIdx.x] = col < n ? b[t + threadIdx.y][col] : 0.0f;"                \
  "    __syncthreads();"                                                                           \
  "    for (int k = 0; k < 16; k++) { sum += left[threadIdx.y][k] * right[k][threadIdx.x]; }"      \
  "    __syncthreads();"                                                                           \
  "  }"                                                                                            \
  "  if (row < n && col < n) { c[row][col] = sum; }"                                               \
  "}"

static double cpu_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

typedef struct {
  GBytes *file;
  CbBlock *program;
  CbCompilation *compilation;
} Subject;

static void load(const Subject *subject) {
  cb_block_free(cb_program_read("", subject->file, NULL));
}

static void compile(const Subject *subject) {
  cb_compilation_unref(cb_compile(subject->program, NULL, NULL));
}

static void print_cuda(const Subject *subject) {
  cb_listing_free(cb_print(subject->compilation, CB_TARGET_CUDA));
}

static void print_opencl(const Subject *subject) {
  cb_listing_free(cb_print(subject->compilation, CB_TARGET_OPENCL));
}

static double best_ms(void (*work)(const Subject *), const Subject *subject) {
  double best = G_MAXDOUBLE;
  for (int i = 0; i < REPEATS; i++) {
    double start = cpu_ms();
    work(subject);
    double ms = cpu_ms() - start;
    best = MIN(best, ms);
  }
  return best;
}

static void measure(guint kernels) {
  g_autoptr(GString) formula = g_string_new(NULL);
  for (guint i = 0; i < kernels; i++)
    g_string_append_printf(formula, KERNEL, i);
  g_autoptr(CbBlock) program = cb_formula_parse_program(formula->str, NULL);
  g_autoptr(CbCompilation) compilation = cb_compile(program, NULL, NULL);
  g_autoptr(GBytes) file = cb_program_write(program, CB_WRITE_PLAIN);
  const Subject subject = {file, program, compilation};
  printf("%7u blocks: load %7.3f ms, compile %7.3f ms, CUDA %7.3f ms, OpenCL %7.3f ms\n",
         cb_block_count(program), best_ms(load, &subject), best_ms(compile, &subject),
         best_ms(print_cuda, &subject), best_ms(print_opencl, &subject));
}

int main(void) {
  for (guint kernels = 1; kernels <= 1000; kernels *= 10)
    measure(kernels);
  return 0;
}
