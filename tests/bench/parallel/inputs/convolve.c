#include <math.h>
#include <stdlib.h>

#define N 8192
#define RADIUS 2

float mask[2 * RADIUS + 1][2 * RADIUS + 1];

void convolve(float *out, const float *in) {
  for (int row = 0; row < N; row++)
    for (int col = 0; col < N; col++) {
      float sum = 0.0f;
      for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++) {
          int y = row + dy, x = col + dx;
          if (y >= 0 && y < N && x >= 0 && x < N)
            sum += mask[dy + RADIUS][dx + RADIUS] * in[y * N + x];
        }
      out[row * N + col] = sum;
    }
}

int main(void) {
  float *image = malloc(N * N * sizeof(float)), *result = malloc(N * N * sizeof(float));
  int side = 2 * RADIUS + 1;
  for (int i = 0; i < side * side; i++)
    mask[i / side][i % side] = rand() / (float)RAND_MAX;
  for (int i = 0; i < N * N; i++)
    image[i] = (i * 2654435761u >> 8) / 16777216.0f;
  for (int round = 0; round < 100; round++)
    convolve(result, image);
  for (int at = N * N - 1; at >= 0; at -= N - 1) {
    double expected = 0;
    int i = 0;
    while (i < side * side) {
      int y = at / N + i / side - RADIUS, x = at % N + i % side - RADIUS;
      if (y >= 0 && y < N && x >= 0 && x < N)
        expected += mask[i / side][i % side] * image[y * N + x];
      i++;
    }
    if (!(fabs(result[at] - expected) < 1e-3))
      return 1;
  }
  free(image);
  free(result);
  return 0;
}
