// A successful query is a synchronisation; the clock read while polling is only a timeout.
#include <chrono>
#include <cstdio>
using Clock = std::chrono::steady_clock;
const int N = 64;

__global__ void fill(int* a, int base) { a[threadIdx.x] = base + threadIdx.x; }

int main() {
  int *d, *h;
  cudaStream_t stream;
  cudaEvent_t copied;
  cudaMalloc(&d, N * sizeof(int));
  cudaMallocHost(&h, 2 * N * sizeof(int));
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&copied, cudaEventDisableTiming);
  fill<<<1, N, 0, stream>>>(d, 100);
  cudaMemcpyAsync(h, d, N * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaEventRecord(copied, stream);
  fill<<<1, N, 0, stream>>>(d, 200);
  cudaMemcpyAsync(h + N, d, N * sizeof(int), cudaMemcpyDeviceToHost, stream);

  while (cudaEventQuery(copied) == cudaErrorNotReady) {
  }
  bool good = h[N - 1] == 100 + N - 1;
  auto deadline = Clock::now() + std::chrono::seconds(60);
  while (cudaStreamQuery(stream) != cudaSuccess)
    if (Clock::now() > deadline) return 1;
  good = good && h[2 * N - 1] == 200 + N - 1;

  cudaEventDestroy(copied);
  cudaStreamDestroy(stream);
  cudaFreeHost(h);
  cudaFree(d);
  puts(good ? "ok" : "wrong");
}
