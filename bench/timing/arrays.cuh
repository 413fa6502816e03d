// Host helpers for the timing programs: error checks, device arrays and seeded random numbers.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#define CHECK(call) check((call), __LINE__)
inline void check(cudaError_t err, int line) {
  if (err == cudaSuccess) return;
  printf("CUDA error at line %d: %s\n", line, cudaGetErrorString(err));
  exit(1);
}

// Returns a device array whose element i is value(i). Calls value in increasing order of i.
template <class T, class F>
T* filled(size_t count, F value) {
  std::vector<T> host(count);
  for (size_t i = 0; i < count; i++) host[i] = value(i);
  T* device;
  CHECK(cudaMalloc(&device, count * sizeof(T)));
  CHECK(cudaMemcpy(device, host.data(), count * sizeof(T), cudaMemcpyHostToDevice));
  return device;
}

// Returns a device array of zeros.
template <class T>
T* zeros(size_t count) {
  T* device;
  CHECK(cudaMalloc(&device, count * sizeof(T)));
  CHECK(cudaMemset(device, 0, count * sizeof(T)));
  return device;
}

// Returns 32 random bits, from a linear congruential generator with a fixed seed.
inline uint32_t nextRandom() {
  static uint64_t state = 2024;
  state = state * 6364136223846793005ull + 1442695040888963407ull;
  return state >> 32;
}

// Returns a random float between low and high.
inline float uniform(float low, float high) {
  return low + (high - low) * ((nextRandom() >> 8) * 0x1p-24f);
}

// Returns a device array of random floats between low and high.
inline float* randomFloats(size_t count, float low = -1, float high = 1) {
  return filled<float>(count, [=](size_t) { return uniform(low, high); });
}

// Waits for the kernels, checks for errors, frees the arrays and prints "done".
template <class... T>
void finish(T*... arrays) {
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  (CHECK(cudaFree(arrays)), ...);
  puts("done");
}
