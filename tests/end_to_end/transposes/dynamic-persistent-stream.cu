// Dynamic shared memory, a few blocks that loop over the tiles, and a stream of its own.
//
// verdict: passed
#include <warplab/check.h>

namespace {

__global__ void flip(const float* in, float* out, int rows, int cols) {
  extern __shared__ float tile[];
  const int across = (cols + 31) / 32, tiles = across * ((rows + 31) / 32);
  const int lane = threadIdx.x % 32;
  for (int index = blockIdx.x; index < tiles; index += gridDim.x) {
    const int top = index / across * 32, left = index % across * 32;
    for (int y = threadIdx.x / 32; y < 32; y += blockDim.x / 32) {
      const bool inside = top + y < rows && left + lane < cols;
      tile[y * 33 + lane] = inside ? __ldg(in + (top + y) * cols + left + lane) : 0.0f;
    }
    __syncthreads();
    for (int y = threadIdx.x / 32; y < 32; y += blockDim.x / 32) {
      const float value = tile[lane * 33 + y];
      if (left + y < cols && top + lane < rows) out[(left + y) * rows + top + lane] = value;
    }
    __syncthreads();
  }
}

}  // namespace

void transpose(const float* in, float* out, int rows, int cols) {
  int processors = 0;
  CUDA_CHECK(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
  cudaStream_t stream;
  CUDA_CHECK(cudaStreamCreate(&stream));
  flip<<<4 * processors, 256, 32 * 33 * sizeof(float), stream>>>(in, out, rows, cols);
  CUDA_CHECK(cudaStreamSynchronize(stream));
  CUDA_CHECK(cudaStreamDestroy(stream));
}
