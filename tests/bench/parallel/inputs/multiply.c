#include <math.h>
#include <stdlib.h>

#define N 4096

void multiply(float *c, const float *a, const float *b) {
  for (int row = 0; row < N; row++)
    for (int col = 0; col < N; col++) {
      float sum = 0.0f;
      for (int k = 0; k < N; k++)
        sum += a[row * N + k] * b[k * N + col];
      c[row * N + col] = sum;
    }
}

int main(void) {
  float *a = malloc(N * N * sizeof(float)), *b = malloc(N * N * sizeof(float));
  float *result = malloc(N * N * sizeof(float));
  for (int i = 0; i < N * N; i++) {
    a[i] = (i * 2654435761u >> 8) / 16777216.0f - 0.5f;
    b[i] = (i * 2246822519u >> 8) / 16777216.0f - 0.5f;
  }
  for (int round = 0; round < 20; round++)
    multiply(result, a, b);
  for (int at = N * N - 1; at >= 0; at -= 99991) {
    double expected = 0;
    int k = 0;
    while (k < N) {
      expected += (double)a[at / N * N + k] * b[k * N + at % N];
      k++;
    }
    if (!(fabs(result[at] - expected) < 1e-2))
      return 1;
  }
  free(a);
  free(b);
  free(result);
  return 0;
}
