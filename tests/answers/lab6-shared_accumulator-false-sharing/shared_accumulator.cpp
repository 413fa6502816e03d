// There is no race, but neighbouring threads write one cache line at every sample.
//
// verdict: partial
// cause: budget all-threads-busy
#include "shared_accumulator.h"

#include <omp.h>

#include <algorithm>
#include <cmath>
#include <vector>

Loudness measure_loudness(const float* samples, int n) {
  std::vector<double> energies(omp_get_max_threads());
  std::vector<float> peaks(omp_get_max_threads());

#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    const int me = omp_get_thread_num();
    const float size = std::fabs(samples[i]);
    energies[me] += size * size;
    peaks[me] = std::max(peaks[me], size);
  }

  Loudness loudness = {0, *std::max_element(peaks.begin(), peaks.end())};
  for (const double energy : energies) loudness.energy += energy;
  return loudness;
}
