// `single nowait` stores the sum after others may have added to it.
//
// verdict: failed
// cause: outcome failed
#include <omp.h>

#include "sine.h"

double integrate(double a, double b, int steps, int terms) {
  const double width = (b - a) / steps;
  const double ends = 0.5 * taylor_sine(a, terms) + 0.5 * taylor_sine(b, terms);
  double sum = 0;
#pragma omp parallel
  {
#pragma omp single nowait
    {
#pragma omp atomic write
      sum = ends;
    }
    double mine = 0;
#pragma omp for nowait
    for (int i = 1; i < steps; ++i) mine += taylor_sine(a + i * width, terms);
#pragma omp atomic
    sum += mine;
  }
  return sum * width;
}
