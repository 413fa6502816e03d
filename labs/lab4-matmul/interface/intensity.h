// What the `intensity` prediction measures.
#pragma once

#include <warplab/interface.h>

__global__ void multiply_tile(const float* a, const float* b, float* c, int m, int n, int k);
WARPLAB_KERNEL(multiply_tile);
