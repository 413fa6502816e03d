// Linked into a user's program to time each of its launches on a real GPU: see measuring.py.
//
// The linker sends the program's launches here. Each runs alone, between two events, and adds a
// line to the file that WARPLAB_LAUNCH_TIMES names: its grid, its block and its seconds.
#include <cstdio>
#include <cstdlib>
#include <mutex>

namespace {

using Launch = cudaError_t(const void*, dim3, dim3, void**, size_t, cudaStream_t);

// While this runs, the host queues the events and the kernel. So its own delays are not timed.
__global__ void hold_stream() {
  constexpr long long kCycles = 200'000;
  for (const long long start = clock64(); clock64() - start < kCycles;) {
  }
}

cudaError_t timed(Launch launch, const void* kernel, dim3 grid, dim3 block, void** arguments,
                  size_t shared_bytes, cudaStream_t stream) {
  static std::FILE* const file = std::fopen(std::getenv("WARPLAB_LAUNCH_TIMES"), "w");
  static std::mutex turn;
  thread_local bool is_timing = false;
  if (is_timing || file == nullptr)
    return launch(kernel, grid, block, arguments, shared_bytes, stream);

  const std::lock_guard<std::mutex> lock(turn);
  is_timing = true;
  cudaEvent_t start = nullptr, end = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  hold_stream<<<1, 1, 0, stream>>>();
  cudaEventRecord(start, stream);
  const cudaError_t result = launch(kernel, grid, block, arguments, shared_bytes, stream);
  cudaEventRecord(end, stream);
  float milliseconds = 0;
  if (result == cudaSuccess && cudaEventSynchronize(end) == cudaSuccess &&
      cudaEventElapsedTime(&milliseconds, start, end) == cudaSuccess) {
    std::fprintf(file, "%u %u %u %u %u %u %g\n", grid.x, grid.y, grid.z, block.x, block.y, block.z,
                 milliseconds / 1e3);
    std::fflush(file);
  }
  cudaEventDestroy(start);
  cudaEventDestroy(end);
  is_timing = false;
  return result;
}

}  // namespace

// A <<<>>> launch calls the first in CUDA 12, and the second in CUDA 13.
#define WRAP(name)                                                                             \
  extern "C" Launch __real_##name;                                                             \
  extern "C" cudaError_t __wrap_##name(const void* kernel, dim3 grid, dim3 block,              \
                                       void** arguments, size_t shared, cudaStream_t stream) { \
    return timed(__real_##name, kernel, grid, block, arguments, shared, stream);               \
  }

WRAP(cudaLaunchKernel)
#if CUDART_VERSION >= 13000
WRAP(__cudaLaunchKernel)
#endif
WRAP(cudaLaunchCooperativeKernel)
