// A reduction of its own combines the two members of a Loudness together.
//
// verdict: passed
#include "shared_accumulator.h"

#include <algorithm>
#include <cmath>

static Loudness merged(Loudness a, Loudness b) {
  return {a.energy + b.energy, std::max(a.peak, b.peak)};
}

#pragma omp declare reduction(merge:Loudness                       \
                              : omp_out = merged(omp_out, omp_in)) \
    initializer(omp_priv = Loudness{0, 0})

Loudness measure_loudness(const float* samples, int n) {
  Loudness all = {0, 0};
#pragma omp parallel for default(none) shared(samples, n) reduction(merge : all)
  for (int i = 0; i < n; ++i) {
    const float size = std::fabs(samples[i]);
    all = merged(all, {size * size, size});
  }
  return all;
}
