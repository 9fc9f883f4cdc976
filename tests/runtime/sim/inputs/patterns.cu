// Ways of touching memory whose counts were read with Nsight Compute; see patterns.json.
// With no argument it makes every launch, and with a number only that one.
#include <stdio.h>
#include <stdlib.h>
#include <cuda_runtime.h>

#define PATTERNS 24
#define SHAPES 6

// The element that each thread uses, or -1 for none.
__constant__ int picks[64];

template <typename T>
__global__ void touch(const T *in, T *out)
{
    __shared__ T tile[1024];
    int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    int pick = picks[t];
    if (pick >= 0) {
        tile[pick] = in[pick];
    }
    __syncthreads();
    if (pick >= 0) {
        out[pick] = tile[pick];
    }
}

int pickFor(int pattern, int t, unsigned int *seed)
{
    *seed = *seed * 1664525u + 1013904223u;
    int random = *seed >> 16;
    switch (pattern) {
    case 0: return t;
    case 1: return t + 3;
    case 2: return t * 2;
    case 3: return t * 3;
    case 4: return t * 8;
    case 5: return t * 32;
    case 6: return 5;
    case 7: return t / 2;
    case 8: return t / 4;
    case 9: return t % 2;
    case 10: return t % 8;
    case 11: return t % 16;
    case 12: return t / 16 * 64;
    case 13: return 31 - t;
    case 14: return t < 5 ? t : -1;
    case 15: return t % 2 == 0 ? t : -1;
    case 16: return t >= 16 ? t * 4 : -1;
    case 17: return t == 3 || t == 20 ? t : -1;
    case 18: return t / 4 * 2 + t % 2;
    case 19: return t / 2 * 8;
    case 20: return random % 1024;
    case 21: return random % 40;
    case 22: return random % 3 == 0 ? -1 : random % 200;
    default: return t < 16 ? t / 2 : t;
    }
}

int main(int argc, char **argv)
{
    int only = argc > 1 ? atoi(argv[1]) : -1;
    int shapes[SHAPES][3] = {{20, 1, 1}, {48, 1, 1}, {8, 8, 1}, {4, 4, 3}, {2, 16, 1}, {5, 7, 1}};
    float4 *in, *out;
    cudaMalloc(&in, 1024 * sizeof(float4));
    cudaMalloc(&out, 1024 * sizeof(float4));
    cudaMemset(in, 0, 1024 * sizeof(float4));
    unsigned int seed = 1;
    for (int launch = 0; launch < 5 * (PATTERNS + SHAPES); launch++) {
        int pattern = launch / 5, table[64];
        dim3 block(32, 1, 1);
        if (pattern >= PATTERNS) {
            int *shape = shapes[pattern - PATTERNS];
            block = dim3(shape[0], shape[1], shape[2]);
        }
        for (int t = 0; t < 64; t++) {
            // A narrow block reads its own rows of a matrix that is 64 wide.
            table[t] = pattern < PATTERNS ? pickFor(pattern, t, &seed) : t / block.x * 64 + t % block.x;
        }
        if (only >= 0 && only != launch) continue;
        cudaMemcpyToSymbol(picks, table, sizeof(table));
        switch (launch % 5) {
        case 0: touch<unsigned char><<<1, block>>>((unsigned char *)in, (unsigned char *)out); break;
        case 1: touch<short><<<1, block>>>((short *)in, (short *)out); break;
        case 2: touch<float><<<1, block>>>((float *)in, (float *)out); break;
        case 3: touch<double><<<1, block>>>((double *)in, (double *)out); break;
        default: touch<float4><<<1, block>>>(in, out); break;
        }
    }
    cudaDeviceSynchronize();
    cudaFree(in);
    cudaFree(out);
    return 0;
}
