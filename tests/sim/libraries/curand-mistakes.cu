// flags: -lcurand
#include <curand.h>

#include <cstdio>

#include "mistakes.h"

constexpr int kCount = 100;

// clang-format off
int main(int count, char** arguments) {
  choose_mistake(count, arguments);
  float *numbers, host[kCount], twin[kCount];
  cudaMalloc(&numbers, sizeof host);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  curandGenerator_t on_device, on_host;
  curandCreateGenerator(&on_device, CURAND_RNG_PSEUDO_DEFAULT);
  curandCreateGeneratorHost(&on_host, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetStream(on_device, stream);
  curandGenerateUniform(on_device, makes("host") ? host : numbers, kCount);  // <- host: host-pointer-on-device
  curandGenerateUniform(on_host, makes("device") ? numbers : twin, kCount);  // <- device: device-pointer-on-host
  if (!makes("stream")) cudaStreamSynchronize(stream);
  cudaMemcpy(host, numbers, sizeof host, cudaMemcpyDeviceToHost);  // <- stream: missing-sync
  curandGenerateUniform(on_device, numbers, makes("bytes") ? sizeof host : kCount);  // <- bytes: out-of-bounds
  if (makes("destroyed")) curandDestroyGenerator(on_device);
  curandGenerateNormal(on_device, numbers, makes("odd") ? 99 : 98, 0, 1);  // <- odd: invalid-call  <- destroyed: invalid-call
  curandDestroyGenerator(on_device);
  curandDestroyGenerator(on_host);
  cudaFree(numbers);
  cudaStreamDestroy(stream);
  std::puts(std::memcmp(host, twin, sizeof host) == 0 && host[0] != host[1] ? "ok" : "wrong");
}
