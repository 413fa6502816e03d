#include "simulator/timing/memory/cache.h"

#include <doctest/doctest.h>

namespace warplab::sim::timing {
namespace {

// Reads so many lines twice over, and returns the share of the second pass that hits.
double hit_rate(std::uint64_t capacity, std::uint64_t lines, std::uint64_t stride) {
  Cache cache(capacity);
  double hits = 0;
  for (std::uint64_t use = 0; use < 2 * lines; ++use) {
    Cache::Line& line = cache.use(use % lines * stride);
    hits += line.sectors;
    line.sectors = 1;
  }
  return hits / lines;
}

TEST_CASE("a cache keeps what fits, whatever the stride") {
  for (const std::uint64_t stride : {1, 2, 128, 4096}) CHECK(hit_rate(1024, 256, stride) > 0.95);
}

TEST_CASE("a cache keeps nothing of a sweep that is far too long") {
  CHECK(hit_rate(1024, 8192, 1) == 0);
}

TEST_CASE("a full set loses the line that was used longest ago") {
  Cache cache(8);
  for (const std::uint64_t tag : {0, 1, 2, 3, 4, 5, 6, 7, 0, 8}) cache.use(tag).sectors = 1;
  CHECK(cache.use(0).sectors == 1);
  CHECK(cache.use(1).sectors == 0);
}

}  // namespace
}  // namespace warplab::sim::timing
