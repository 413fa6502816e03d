// The function that this lab integrates. The CPU and the GPU run the very same source.
#pragma once

#include <warplab/interface.h>

// The first `terms` terms of x - x^3/3! + x^5/5! - ..., for terms >= 1.
__host__ __device__ inline float taylor_sine(float x, int terms) {
  float term = x;
  float sum = x;
  float n = 0;
  for (int k = 1; k < terms; ++k) {
    n += 2;
    const float shrink = 1 / (n * n + n);  // the factorial gains n and n + 1
    term *= -x * x * shrink;
    sum += term;
  }
  return sum;
}
