// Every iteration repeats all the multiplications before it: a fine speed-up of a slow program.
//
// verdict: partial
// cause: budget no-repeated-work
// cause: slip
#include "carried_dependence.h"

void pluck(double* sound, int n, double pitch, double decay) {
#pragma omp parallel for schedule(static, 1)
  for (int i = 0; i < n; ++i) {
    double volume = 1;
    for (int earlier = 0; earlier < i; ++earlier) volume *= decay;
    sound[i] = volume * waveform(i * pitch);
  }
}
