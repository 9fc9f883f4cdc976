#include <stdlib.h>

#define N 8192

void transpose(float *out, const float *in) {
  for (int row = 0; row < N; row++)
    for (int col = 0; col < N; col++)
      out[col * N + row] = in[row * N + col];
}

int main(void) {
  float *matrix = malloc(N * N * sizeof(float)), *result = malloc(N * N * sizeof(float));
  for (int i = 0; i < N * N; i++)
    matrix[i] = (i * 2654435761u >> 8) / 16777216.0f;
  for (int round = 0; round < 100; round++)
    transpose(result, matrix);
  for (int at = N * N - 1; at >= 0; at -= 997)
    if (result[at] != matrix[at % N * N + at / N])
      return 1;
  free(matrix);
  free(result);
  return 0;
}
