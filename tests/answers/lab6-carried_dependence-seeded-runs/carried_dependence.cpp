// Each thread works out where its run starts, and then carries both values on privately.
//
// verdict: passed
#include "carried_dependence.h"

#include <omp.h>

void pluck(double* sound, int n, double pitch, double decay) {
#pragma omp parallel
  {
    const long long me = omp_get_thread_num();
    const int team = omp_get_num_threads();
    const int first = me * n / team;
    const int end = (me + 1) * n / team;

    double phase = first * pitch;
    double volume = std::pow(decay, first);
    for (int i = first; i < end; ++i) {
      sound[i] = volume * waveform(phase);
      phase += pitch;
      volume *= decay;
    }
  }
}
