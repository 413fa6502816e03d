// What the matrix products here share. -D MISTAKE=Name breaks one thing, at the line with that tag.
#pragma once

#include <cuda_fp16.h>

#include <cstdio>
#include <vector>

#ifndef MISTAKE
#define MISTAKE None
#endif
#ifndef SIDE
#define SIDE 256
#endif

enum class Mistake {
  None,
  WaitsForTooFew,
  NoBarrierAfterWait,
  RefillsTooSoon,
  NeverCommits,
  RowsNotAligned,
  WrongParity,
  TooFewBytes,
  TooManyBytes,
  WrongCount,
  NoBarrierAfterInit,
  ReleasesTooSoon,
  UsesSumsTooSoon,
  NoProxyFence,
  ExitsDuringStore,
  MapNotGridConstant,
  HalfAWarpgroup,
  TileNotAligned,
};

__host__ __device__ constexpr bool makes(Mistake mistake) { return mistake == Mistake::MISTAKE; }

constexpr int kSide = SIDE;

__device__ inline unsigned in_shared(const void* pointer) {
  return __cvta_generic_to_shared(pointer);
}

// Prints "ok" if `launch(a, b, c)` makes C the product of A and the transpose of B.
template <class Launch>
int check_product(Launch launch) {
  constexpr size_t kCount = size_t{kSide} * kSide;
  const auto a_at = [](size_t i) { return static_cast<float>(i * 37 % 101 % 7) - 3; };
  const auto b_at = [](size_t i) { return static_cast<float>(i * 29 % 103 % 5) - 2; };
  std::vector<half> inputs(2 * kCount);
  for (size_t i = 0; i < kCount; ++i) {
    inputs[i] = a_at(i);
    inputs[kCount + i] = b_at(i);
  }
  half *a = nullptr, *b = nullptr;
  float* c = nullptr;
  cudaMalloc(&a, kCount * sizeof(half));
  cudaMalloc(&b, kCount * sizeof(half));
  cudaMalloc(&c, kCount * sizeof(float));
  cudaMemcpy(a, inputs.data(), kCount * sizeof(half), cudaMemcpyHostToDevice);
  cudaMemcpy(b, &inputs[kCount], kCount * sizeof(half), cudaMemcpyHostToDevice);
  launch(a, b, c);

  std::vector<float> sums(kCount);
  bool is_right =
      cudaMemcpy(sums.data(), c, kCount * sizeof(float), cudaMemcpyDeviceToHost) == cudaSuccess;
  for (size_t at = 0; at < kCount; at += kCount / 2000 | 1) {
    float sum = 0;
    for (size_t k = 0; k < kSide; ++k)
      sum += a_at(at / kSide * kSide + k) * b_at(at % kSide * kSide + k);
    is_right &= sums[at] == sum;
  }
  for (void* array : {static_cast<void*>(a), static_cast<void*>(b), static_cast<void*>(c)})
    cudaFree(array);
  std::puts(is_right ? "ok" : "wrong");
  return 0;
}
