// Pinned staging and asynchronous copies on a stream of its own, awaited through an event.
//
// verdict: passed
#include <warplab/check.h>
#include <warplab/grid.h>

__global__ void scale_and_clip(float* values, int n, float gain) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) values[i] = fminf(fmaxf(gain * values[i], -32768), 32767);
}

void amplify(const short* samples, short* louder, int n, float gain) {
  const size_t bytes = n * sizeof(float);
  float* staging = nullptr;
  float* d_values = nullptr;
  cudaStream_t stream;
  cudaEvent_t done;
  CUDA_CHECK(cudaHostAlloc(&staging, bytes, cudaHostAllocDefault));
  CUDA_CHECK(cudaMalloc(&d_values, bytes));
  CUDA_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CUDA_CHECK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));

  for (int i = 0; i < n; ++i) staging[i] = samples[i];
  CUDA_CHECK(cudaMemcpyAsync(d_values, staging, bytes, cudaMemcpyDefault, stream));
  scale_and_clip<<<ceil_div(n, 256), 256, 0, stream>>>(d_values, n, gain);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaMemcpyAsync(staging, d_values, bytes, cudaMemcpyDefault, stream));
  CUDA_CHECK(cudaEventRecord(done, stream));
  CUDA_CHECK(cudaEventSynchronize(done));
  for (int i = 0; i < n; ++i) louder[i] = static_cast<short>(staging[i]);

  CUDA_CHECK(cudaEventDestroy(done));
  CUDA_CHECK(cudaStreamDestroy(stream));
  CUDA_CHECK(cudaFree(d_values));
  CUDA_CHECK(cudaFreeHost(staging));
}
