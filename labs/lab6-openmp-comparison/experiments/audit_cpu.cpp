// The same integral on a CPU that is used better and better.
#include <omp.h>

#include "audit.h"
#include "integral.h"

// A core has lanes too. This builds a copy for each width of them, and picks one at run time.
#ifdef __x86_64__
#define FOR_EACH_VECTOR_WIDTH __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define FOR_EACH_VECTOR_WIDTH
#endif

constexpr int kLanes = 64;

// taylor_sine for kLanes samples in step, as a warp would take them.
FOR_EACH_VECTOR_WIDTH double sum_of_batch(double a, double width, int first, int end, int terms) {
  float x[kLanes], term[kLanes], sum[kLanes];
  for (int lane = 0; lane < kLanes; ++lane) {
    x[lane] = term[lane] = sum[lane] = first + lane < end ? a + (first + lane) * width : 0;
  }
  float n = 0;
  for (int k = 1; k < terms; ++k) {
    n += 2;
    const float shrink = 1 / (n * n + n);
#pragma omp simd
    for (int lane = 0; lane < kLanes; ++lane) {
      term[lane] *= -x[lane] * x[lane] * shrink;
      sum[lane] += term[lane];
    }
  }
  double total = 0;
  for (const float sample : sum) total += sample;
  return total;
}

double integrate_with_vectors(double a, double b, int steps, int terms) {
  const double width = (b - a) / steps;
  double sum = (sum_of_batch(a, 0, 0, 1, terms) + sum_of_batch(b, 0, 0, 1, terms)) / 2;
#pragma omp parallel for reduction(+ : sum)
  for (int first = 1; first < steps; first += kLanes) {
    sum += sum_of_batch(a, width, first, steps, terms);
  }
  return sum * width;
}

int main() {
  omp_set_num_threads(1);
  audit("thread", integrate);
  omp_set_num_threads(omp_get_num_procs());
  audit("cores", integrate);
  audit("vectors", integrate_with_vectors);
  // Up to pi, the eleventh term is already below a float's rounding of the sum.
  audit("needed", integrate_with_vectors, 10);
}
