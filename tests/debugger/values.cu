// A value of each kind that the debugger has to name.
#include <cuda_fp16.h>

struct Matrix {
  float* data;
  int width;

  __device__ float& at(int row, int col) const { return data[row * width + col]; }
};

struct Particle {
  float3 position;
  double mass;
  unsigned char tag;
};

enum class Mode { Slow, Fast };

namespace tables {
__device__ int counts[2][3];
}
__constant__ float weights[2] = {0.5F, 4};

__device__ int factorial(int n) { return n <= 1 ? 1 : n * factorial(n - 1); }

__device__ bool is_odd(int n) {
  return n % 2 == 1;  // @bool-result
}

__global__ void show(Matrix m, Particle* particles, __half* halves, Mode mode, double* out) {
  __shared__ float tile[4][8];
  extern __shared__ char bytes[];
  const int t = threadIdx.x;                                  // @index
  const bool is_low = t < 16;                                 // @flag
  const float* row = m.data + m.width;                        // @pointer
  tile[t / 8][t % 8] = row[t % 4] * weights[0];               // @tile
  float* scratch = reinterpret_cast<float*>(bytes);           // @cast
  scratch[t] = -1.25F;                                        // @dynamic
  const Particle own = particles[1];                          // @struct
  const float4 four = *reinterpret_cast<const float4*>(row);  // @vector
  halves[t] = __float2half(1.5F);                             // @half
  float mine[2][2] = {{1, 2}, {3, 4}};
  mine[t % 2][1] += four.w;  // @local
  __syncthreads();           // @barrier
  double sum = t * 0.5;
  sum += __shfl_xor_sync(~0U, sum, 1);                      // @shuffle
  const int before = atomicAdd(&tables::counts[1][2], 10);  // @atomic
  const int six = factorial(3);                             // @recursion
  if (mode == Mode::Fast && is_low && is_odd(t)) {          // @test
    sum += m.at(0, 2);                                      // @reference
  }
  out[t] = sum + before + six + own.mass + mine[1][1] + tile[0][0];  // @out
}

int main() {
  const float values[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  float* d_values = nullptr;
  Particle* particles = nullptr;
  __half* halves = nullptr;
  double* out = nullptr;
  cudaMalloc(&d_values, sizeof values);
  cudaMemcpy(d_values, values, sizeof values, cudaMemcpyHostToDevice);
  cudaMallocManaged(&particles, 2 * sizeof(Particle));
  particles[1] = {{1, 2, 3}, 4.5, 6};
  cudaMalloc(&halves, 32 * sizeof(__half));
  cudaMalloc(&out, 32 * sizeof(double));
  show<<<1, 32, 32 * sizeof(float)>>>({d_values, 4}, particles, halves, Mode::Fast, out);
  cudaDeviceSynchronize();
}
