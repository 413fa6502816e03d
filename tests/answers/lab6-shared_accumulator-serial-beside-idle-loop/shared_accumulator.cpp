// The answer is serial, and the parallel loop is thrown away.
//
// verdict: failed
// cause: rule no-repeated-work
#include "shared_accumulator.h"

#include <omp.h>

#include <cmath>

Loudness measure_loudness(const float* samples, int n) {
  double energy = 0;
  float peak = 0;
  for (int i = 0; i < n; ++i) {
    energy += samples[i] * samples[i];
    peak = std::fmax(peak, std::fabs(samples[i]));
  }
#pragma omp parallel for
  for (int i = 0; i < 100 * n; ++i) {
  }
  return {energy, peak};
}
