// Sums with cooperative groups: by tiles of a warp, and by the whole block.
#include <cooperative_groups.h>
#include <stdio.h>
namespace cg = cooperative_groups;

extern __shared__ int scratch[];

__device__ int reduce(cg::thread_group group, int *cells, int value) {
  int rank = group.thread_rank();
  for (int half = group.size() / 2; half > 0; half /= 2) {
    cells[rank] = value;
    group.sync();
    if (rank < half)
      value += cells[rank + half];
    group.sync();
  }
  return value;
}

__global__ void __launch_bounds__(64) sums(int *out) {
  auto block = cg::this_thread_block();
  cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
  int value = block.thread_rank();
#pragma unroll
  for (int step = tile.size() / 2; step > 0; step /= 2)
    value += tile.shfl_down(value, step);
  if (tile.thread_rank() == 0)
    out[tile.meta_group_rank()] = value;
  cg::sync(block);
  int all = reduce(block, scratch, block.thread_index().x);
  if (block.thread_rank() == 0)
    out[4] = all;
}

int main() {
  int *out;
  cudaMallocManaged(&out, 5 * sizeof(int));
  sums<<<1, 64, 64 * sizeof(int)>>>(out);
  cudaDeviceSynchronize();
  for (int i = 0; i < 5; i++)
    printf("%d\n", out[i]);
  cudaFree(out);
}
