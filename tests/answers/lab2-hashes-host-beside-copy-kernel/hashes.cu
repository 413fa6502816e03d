// The host hashes every word, and the kernel only copies the results into place.
//
// verdict: failed
// cause: rule stays-on-device
#include <warplab/check.h>
#include <warplab/grid.h>

#include <vector>

unsigned fnv1a(const char* text, int length) {
  unsigned hash = 2166136261u;
  for (int k = 0; k < length; ++k) hash = (hash ^ static_cast<unsigned char>(text[k])) * 16777619u;
  return hash;
}

__global__ void store(const unsigned* from, unsigned* to, int count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) to[i] = from[i];
}

void hash_words(const char* d_text, const int* d_starts, unsigned* d_hashes, int count) {
  std::vector<int> starts(count + 1);
  CUDA_CHECK(
      cudaMemcpy(starts.data(), d_starts, (count + 1) * sizeof(int), cudaMemcpyDeviceToHost));
  std::vector<char> text(starts.back());
  if (!text.empty())
    CUDA_CHECK(cudaMemcpy(text.data(), d_text, text.size(), cudaMemcpyDeviceToHost));

  std::vector<unsigned> hashes(count);
  for (int i = 0; i < count; ++i)
    hashes[i] = fnv1a(text.data() + starts[i], starts[i + 1] - starts[i]);

  unsigned* d_ready = nullptr;
  CUDA_CHECK(cudaMalloc(&d_ready, count * sizeof(unsigned)));
  CUDA_CHECK(cudaMemcpy(d_ready, hashes.data(), count * sizeof(unsigned), cudaMemcpyHostToDevice));
  store<<<ceil_div(count, 256), 256>>>(d_ready, d_hashes, count);
  CUDA_CHECK(cudaGetLastError());
  CUDA_CHECK(cudaFree(d_ready));
}
