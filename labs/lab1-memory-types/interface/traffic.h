#pragma once

#include <warplab/interface.h>

void square_on_device(const float* in, float* out, int n);
WARPLAB_FUNCTION(square_on_device);

__global__ void windows_direct(const float* in, float* out, int window);
WARPLAB_KERNEL(windows_direct);

__global__ void windows_tiled(const float* in, float* out, int window);
WARPLAB_KERNEL(windows_tiled);

__global__ void running_sum(const float* data, float* out);
WARPLAB_KERNEL(running_sum);

__global__ void fixed_index(const float* data, float* out);
WARPLAB_KERNEL(fixed_index);

__global__ void chosen_index(const float* data, const int* choices, float* out);
WARPLAB_KERNEL(chosen_index);
