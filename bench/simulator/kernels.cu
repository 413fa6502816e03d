// The three kernels of kernels.cl in CUDA. Prints "name seconds ok|wrong" for each launch.
#include <chrono>
#include <cstdio>
#include <vector>

__global__ void vadd(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

__global__ void matmul(const float* a, const float* b, float* c, int n) {
  __shared__ float as[16][16], bs[16][16];
  int tx = threadIdx.x, ty = threadIdx.y, x = blockIdx.x * 16 + tx, y = blockIdx.y * 16 + ty;
  float s = 0;
  for (int t = 0; t < n; t += 16) {
    as[ty][tx] = a[y * n + t + tx];
    bs[ty][tx] = b[(t + ty) * n + x];
    __syncthreads();
    for (int k = 0; k < 16; k++) s += as[ty][k] * bs[k][tx];
    __syncthreads();
  }
  c[y * n + x] = s;
}

__global__ void reduce(const float* a, const float*, float* c, int n) {
  __shared__ float s[256];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  s[t] = i < n ? a[i] : 0;
  __syncthreads();
  for (int d = blockDim.x / 2; d > 0; d >>= 1) {
    if (t < d) s[t] += s[t + d];
    __syncthreads();
  }
  if (t == 0) c[blockIdx.x] = s[0];
}

#ifndef SIDE
#define SIDE 256
#endif

constexpr int kSize = 16 * SIDE * SIDE;
float a_at(int i) { return i % 7; }
float b_at(int i) { return i % 5; }

template <class Kernel, class Expected>
void measure(const char* name, Kernel kernel, dim3 grid, dim3 block, int n, int outputs,
             Expected expected) {
  std::vector<float> a(kSize), b(kSize), c(outputs);
  for (int i = 0; i < kSize; i++) a[i] = a_at(i), b[i] = b_at(i);
  float* device[3];
  for (float*& buffer : device) cudaMalloc(&buffer, kSize * sizeof(float));
  cudaMemcpy(device[0], a.data(), kSize * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(device[1], b.data(), kSize * sizeof(float), cudaMemcpyHostToDevice);
  auto start = std::chrono::steady_clock::now();
  kernel<<<grid, block>>>(device[0], device[1], device[2], n);
  cudaMemcpy(c.data(), device[2], outputs * sizeof(float), cudaMemcpyDeviceToHost);
  std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  for (float* buffer : device) cudaFree(buffer);
  bool right = true;
  for (int i = 0; i<outputs; i += SIDE> 256 ? 61 : 1) right &= c[i] == expected(i);
  printf("%s %.6f %s\n", name, took.count(), right ? "ok" : "wrong");
}

int main() {
  measure("vadd", vadd, kSize / 256, 256, kSize, kSize, [](int i) { return a_at(i) + b_at(i); });
  measure("matmul", matmul, {SIDE / 16, SIDE / 16}, {16, 16}, SIDE, SIDE * SIDE, [](int i) {
    float sum = 0;
    for (int k = 0; k < SIDE; k++) sum += a_at(i / SIDE * SIDE + k) * b_at(k * SIDE + i % SIDE);
    return sum;
  });
  measure("reduce", reduce, kSize / 256, 256, kSize, kSize / 256, [](int i) {
    float sum = 0;
    for (int k = 0; k < 256; k++) sum += a_at(i * 256 + k);
    return sum;
  });
}
