#pragma once

#include <warplab/interface.h>

// The volume may have more cells than an int can count.
void sum_axes(const int* xs, const int* ys, const int* zs, int* volume, int nx, int ny, int nz);
WARPLAB_FUNCTION(sum_axes);
