// Smart pointers free the arrays on every path, and each error is returned at once.
//
// verdict: passed
#include <warplab/grid.h>

#include <memory>

#define TRY(call) \
  if (const cudaError_t status = (call); status != cudaSuccess) return status

namespace {

struct Free {
  void operator()(float* data) const { cudaFree(data); }
};
using DeviceArray = std::unique_ptr<float, Free>;

cudaError_t upload(DeviceArray& array, const float* from, size_t bytes) {
  float* data = nullptr;
  TRY(cudaMalloc(&data, bytes));
  array.reset(data);
  return cudaMemcpy(data, from, bytes, cudaMemcpyHostToDevice);
}

template <class Body>
__global__ void for_each_index(int n, Body body) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) body(i);
}

struct ScaleAndAdd {
  float a;
  const float* x;
  float* y;
  __device__ void operator()(int i) const { y[i] = a * x[i] + y[i]; }
};

}  // namespace

cudaError_t saxpy(int n, float a, const float* x, float* y) {
  if (n == 0) return cudaSuccess;
  const size_t bytes = n * sizeof(float);
  DeviceArray d_x, d_y;
  TRY(upload(d_x, x, bytes));
  TRY(upload(d_y, y, bytes));
  for_each_index<<<ceil_div(n, 256), 256>>>(n, ScaleAndAdd{a, d_x.get(), d_y.get()});
  TRY(cudaGetLastError());
  return cudaMemcpy(y, d_y.get(), bytes, cudaMemcpyDeviceToHost);
}
