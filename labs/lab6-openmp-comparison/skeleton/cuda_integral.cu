#include <warplab/check.h>
#include <warplab/grid.h>

#include "sine.h"

// TODO: Write a kernel that takes the samples and adds them up. About 20 lines, most of them as
// in lab 5's sums.

// Integrates taylor_sine(x, terms) from a to b by the trapezoid rule, with `steps` strips of equal
// width, on the GPU. `steps` is from 1 to 1,000,000,000, and b may be less than a.
double integrate(double a, double b, int steps, int terms) {
  // TODO: Launch your kernel, and bring the total back. About 10 lines.
  return 0;
}
