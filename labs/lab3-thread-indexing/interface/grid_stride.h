#pragma once

#include <warplab/interface.h>

// n may be more than an int can hold.
__global__ void add_index(int* data, long long n);
WARPLAB_KERNEL(add_index);
