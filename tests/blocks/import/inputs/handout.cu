// Lab 1: fill in the gaps.
#include <stdio.h>

const int size = 64; // elements

__global__ void add(const float *a, float *b) {
  __shared__ float tile[FIXME];
  int i = FIXME // this thread's element
  //@@ Add a to b
  b[i] += a[FIXME] * ???;
  FIXME
}

void start(float *a, float *b) {
  int blocks = /* TODO */;
  cudaMemcpy(b, a, size * sizeof(float), FIXME);
  cudaMemset(FIXME);
  add<<<blocks, FIXME>>>(a, b);
}
