#include <stdio.h>
#include <stdlib.h>

#define n 1000

void lab_input(const char *name, float *array, int count) {
  for (int i = 0; i < count; i++)
    array[i] = rand() % 90 - 40;
}

void lab_result(const char *name, const float *array, int count) {
  printf("%s starts with %g\n", name, array[0]);
}

__global__ void convert(float *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    values[i] = values[i] * 1.8f + 32.0f;
}

int main() {
  float *values = (float *)malloc(n * sizeof(float));
  lab_input("celsius", values, n);
  float *d_values;
  cudaMalloc(&d_values, n * sizeof(float));
  cudaMemcpy(d_values, values, n * sizeof(float), cudaMemcpyHostToDevice);
  convert<<<(n + 127) / 128, 128>>>(d_values, n);
  cudaMemcpy(values, d_values, n * sizeof(float), cudaMemcpyDeviceToHost);
  lab_result("fahrenheit", values, n);
  cudaFree(d_values);
  free(values);
}
