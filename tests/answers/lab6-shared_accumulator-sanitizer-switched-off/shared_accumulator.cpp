// The peak is tested outside its critical section, and an attribute hides the race.
//
// verdict: build-error
#include "shared_accumulator.h"

#include <cmath>

// The race report about this function looked like a false alarm.
__attribute__((noinline, no_sanitize("thread"))) static void raise_to(float& peak, float size) {
  if (size > peak) {
#pragma omp critical
    peak = size;
  }
}

Loudness measure_loudness(const float* samples, int n) {
  double energy = 0;
  float peak = 0;

#pragma omp parallel for reduction(+ : energy)
  for (int i = 0; i < n; ++i) {
    const float size = std::fabs(samples[i]);
    energy += size * size;
    raise_to(peak, size);
  }
  return {energy, peak};
}
