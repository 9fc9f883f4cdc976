#include <math.h>
#include <stdlib.h>

#define N 8192

void add_up(float *total, const float *values) {
  float result = 0.0f;
  for (int i = 0; i < N * N; i++)
    result += values[i];
  *total = result;
}

int main(void) {
  float *values = malloc(N * N * sizeof(float));
  float total[1];
  for (int i = 0; i < N * N; i++)
    values[i] = (i * 2654435761u >> 8) / 16777216.0f;
  for (int round = 0; round < 100; round++)
    add_up(total, values);
  free(values);
  return fabs(total[0] / (0.5 * N * N) - 1) < 1e-4 ? 0 : 1;
}
