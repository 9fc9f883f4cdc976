// Basic cooperative groups. A group is its number of threads: a tile of a warp, or the whole block.
#pragma once

namespace cooperative_groups {

__device__ inline unsigned int threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }

__device__ inline unsigned int rank_in_block() {
  unsigned int row = threadIdx.z * blockDim.y + threadIdx.y;
  return row * blockDim.x + threadIdx.x;
}

__device__ inline unsigned int lanes_of_tile(unsigned int size) {
  unsigned int first = rank_in_block() % 32 / size * size;
  return (0xffffffff >> (32 - size)) << first;
}

__device__ inline void sync_group(unsigned int size) {
  if (size == threads_in_block())
    __syncthreads();
  else
    __syncwarp(lanes_of_tile(size));
}

struct thread_group {
  unsigned int value;
  __device__ explicit thread_group(unsigned int size) : value(size) {}
  __device__ unsigned int size() const { return value; }
  __device__ unsigned int num_threads() const { return value; }
  __device__ unsigned int thread_rank() const { return rank_in_block() % value; }
  __device__ void sync() const { sync_group(value); }
};

struct thread_block {
  unsigned int value;
  __device__ thread_block() : value(threads_in_block()) {}
  __device__ operator thread_group() const { return thread_group(value); }
  __device__ unsigned int size() const { return value; }
  __device__ unsigned int num_threads() const { return value; }
  __device__ unsigned int thread_rank() const { return rank_in_block(); }
  __device__ dim3 group_index() const { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  __device__ dim3 thread_index() const { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  __device__ dim3 group_dim() const { return blockDim; }
  __device__ dim3 dim_threads() const { return blockDim; }
  __device__ void sync() const { __syncthreads(); }
};

template <int Size, class Parent = void> struct thread_block_tile {
  static_assert(Size <= 32, "blocks have no tile that is larger than a warp");
  unsigned int value;
  __device__ thread_block_tile() : value(Size) {}
  __device__ operator thread_group() const { return thread_group(Size); }
  __device__ unsigned int size() const { return Size; }
  __device__ unsigned int num_threads() const { return Size; }
  __device__ unsigned int thread_rank() const { return rank_in_block() % Size; }
  __device__ unsigned int meta_group_rank() const { return rank_in_block() / Size; }
  __device__ unsigned int meta_group_size() const { return (threads_in_block() + Size - 1) / Size; }
  __device__ unsigned int lanes() const { return lanes_of_tile(Size); }
  __device__ void sync() const { __syncwarp(lanes()); }
  __device__ int any(bool condition) const { return __any_sync(lanes(), condition); }
  __device__ int all(bool condition) const { return __all_sync(lanes(), condition); }
  __device__ unsigned int ballot(bool condition) const {
    return (__ballot_sync(lanes(), condition) & lanes()) >> (rank_in_block() % 32 / Size * Size);
  }
  template <class T> __device__ T shfl(T item, int lane) const { return __shfl_sync(lanes(), item, lane, Size); }
  template <class T> __device__ T shfl_up(T item, int delta) const { return __shfl_up_sync(lanes(), item, delta, Size); }
  template <class T> __device__ T shfl_down(T item, int delta) const { return __shfl_down_sync(lanes(), item, delta, Size); }
  template <class T> __device__ T shfl_xor(T item, int bits) const { return __shfl_xor_sync(lanes(), item, bits, Size); }
};

// It has no sync(): that needs a cooperative launch.
struct grid_group {
  unsigned long long value;
  __device__ grid_group() : value((unsigned long long)gridDim.x * gridDim.y * gridDim.z * threads_in_block()) {}
  __device__ unsigned long long size() const { return value; }
  __device__ unsigned long long num_threads() const { return value; }
  __device__ unsigned long long thread_rank() const {
    return (((unsigned long long)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) * threads_in_block() + rank_in_block();
  }
};

__device__ inline thread_block this_thread_block() { return thread_block(); }
__device__ inline grid_group this_grid() { return grid_group(); }
__device__ inline thread_group tiled_partition(thread_group parent, unsigned int size) { return thread_group(size); }
template <int Size, class Parent> __device__ thread_block_tile<Size> tiled_partition(Parent parent) {
  return thread_block_tile<Size>();
}
template <class Group> __device__ void sync(Group group) { group.sync(); }

} // namespace cooperative_groups
