// Taking a chunk is two atomics, so two threads can get the same one and skip another.
//
// verdict: failed
// cause: finding race
#include <algorithm>
#include <atomic>

#include "mandelbrot.h"

constexpr int kChunk = 64;

void render(int* image, View view) {
  const int pixels = view.width * view.height;
  std::atomic<int> handed_out = 0;
#pragma omp parallel
  while (true) {
    handed_out += kChunk;
    const int first = handed_out - kChunk;
    if (first >= pixels) break;
    for (int i = first; i < std::min(first + kChunk, pixels); ++i) {
      image[i] = escape_time(view, i / view.width, i % view.width);
    }
  }
}
