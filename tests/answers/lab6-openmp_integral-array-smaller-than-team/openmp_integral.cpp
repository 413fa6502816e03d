// partial[64] overflows with a team of 70.
//
// verdict: failed
// cause: finding out-of-bounds
#include <omp.h>

#include "sine.h"

double integrate(double a, double b, int steps, int terms) {
  const double width = (b - a) / steps;
  const double ends = 0.5 * taylor_sine(a, terms) + 0.5 * taylor_sine(b, terms);
  static double partial[64];
  int team = 1;
#pragma omp parallel
  {
    double mine = 0;
#pragma omp single
    team = omp_get_num_threads();
#pragma omp for
    for (int i = 1; i < steps; ++i) mine += taylor_sine(a + i * width, terms);
    partial[omp_get_thread_num()] = mine;
  }
  double sum = ends;
  for (int t = 0; t < team; ++t) sum += partial[t];
  return sum * width;
}
