// Parallel whenever the input is large enough to gain.
//
// verdict: passed
#include "carried_dependence.h"

#include <omp.h>

void pluck(double* sound, int n, double pitch, double decay) {
#pragma omp parallel for if (n > 4096)
  for (int i = 0; i < n; ++i) sound[i] = std::pow(decay, i) * waveform(i * pitch);
}
