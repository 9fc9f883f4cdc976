// The light C++ that teaching programs use.
#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <vector>
using namespace std;

namespace sizes {
constexpr int count = 6;
}
enum class Mode { Plain, Twice = 4 };

struct Pair {
  int left = 1, right;
  __host__ __device__ Pair(int right) : right(right) {}
  __host__ __device__ int sum() const { return left + right; }
  void grow(int by = 10) { right += by; }
};

struct Guard {
  const char *name;
  ~Guard() { cout << "leaving " << name << endl; }
};

__host__ __device__ float2 operator+(float2 a, float2 b) { return make_float2(a.x + b.x, a.y + b.y); }
__device__ int half_of(int x) { return x / 2; }
__device__ float half_of(float x) { return x * 0.5f; }

template <typename T, int Step> __global__ void make(T *out) {
  auto i = threadIdx.x;
  if constexpr (Step > 1)
    out[i] = half_of(static_cast<T>(i * Step));
  else
    out[i] = T(Pair(i).sum());
}

__global__ void flip(int *out) { out[threadIdx.x] = -out[threadIdx.x]; }
__global__ void square(int *out) { out[threadIdx.x] *= out[threadIdx.x]; }

void run(void (*kernel)(int *), int *data) { kernel << <1, sizes::count >> >(data); }

int &larger(int &a, int &b) {
  if (a > b)
    return a;
  return b;
}

int total(vector<int> items) {
  Guard guard{"total"};
  items.push_back(100);
  int sum = 0;
  for (int item : items) {
    if (item > 50)
      return sum + item;
    sum += item;
  }
  return -1;
}

int main() {
  auto start = chrono::high_resolution_clock::now();
  int *whole;
  float *real;
  cudaMallocManaged(&whole, sizes::count * sizeof(int));
  cudaMallocManaged(&real, sizes::count * sizeof *real);
  make<int, 1><<<1, sizes::count>>>(whole);
  make<float, 3><<<1, sizes::count>>>(real);
  run(square, whole);
  run(&flip, whole);
  cudaThreadSynchronize();
  cout << whole[5] << ' ' << real[5] << " 100% " << true << setw(4) << int(Mode::Twice) << endl;
  cout << fixed << setprecision(2) << real[3] << "\n";

  int a = 3, b = 8;
  larger(a, b) = 0;
  swap(a, b);
  Pair pair(5);
  pair.grow();
  float2 sum = make_float2(1, 2) + float2{3, 4};
  double *zeros = new double[a + 2]();
  cout << a << b << ' ' << pair.sum() << ' ' << sum.y << ' ' << zeros[1] << ' ' << max(a, b) << endl;
  delete[] zeros;

  vector<int> items(3);
  generate(items.begin(), items.end(), [] { return 7; });
  cout << total(items) << " of " << items.size() << endl;

  chrono::duration<double, milli> taken = chrono::high_resolution_clock::now() - start;
  cout << (taken.count() >= 0 && chrono::duration_cast<chrono::seconds>(taken).count() < 1000) << endl;
  cudaFree(whole);
  cudaFree(real);
}
