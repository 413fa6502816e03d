// Stretch: a sum that you can trust, and repeat.
#include <warplab/check.h>

#include "accurate.h"

// TODO: Start from a grid-stride sum. Make its roundings smaller, and let nothing that depends on
// timing choose the order of its additions. Use no atomics on shared memory. About 25 lines in all.

// Sets *total to the sum of in[0] to in[n - 1], where n is from 0 to 2^30. The same input always
// gives the same bits. The error is at most 2^-23 of the sum, plus 2^-40 of the sum of the
// magnitudes. `scratch` has room for kScratchDoubles. All are in device memory.
void accurate_sum(const float* in, float* total, double* scratch, int n) {}
