// One thread makes a task for each run of 64 pixels, and idle threads take them.
//
// verdict: passed
#include <algorithm>

#include "mandelbrot.h"

constexpr int kRun = 64;

void render(int* image, View view) {
  const int pixels = view.width * view.height;
#pragma omp parallel
#pragma omp single
  for (int first = 0; first < pixels; first += kRun) {
#pragma omp task firstprivate(first)
    for (int i = first; i < std::min(first + kRun, pixels); ++i) {
      image[i] = escape_time(view, i / view.width, i % view.width);
    }
  }
}
