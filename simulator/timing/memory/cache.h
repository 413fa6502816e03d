// A set-associative cache of lines, each with its sectors. It throws out the least recently used.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace warplab::sim::timing {

class Cache {
 public:
  struct Line {
    std::uint64_t tag = UINT64_MAX;
    double ready_at = 0;  // when its latest sectors arrive
    std::uint32_t used_at = 0;
    std::uint8_t sectors = 0;
    std::uint8_t written = 0;  // sectors
  };

  explicit Cache(std::uint64_t lines)
      : sets_(std::max<std::uint64_t>(lines / kWays, 1)), lines_(sets_ * kWays) {}

  // A line that was not there comes back with no sectors.
  Line& use(std::uint64_t tag) {
    // Real caches hash too, so that a stride of a power of two does not crowd one set.
    const std::uint64_t hash = tag * 0x9e3779b97f4a7c15 >> 32;
    const std::span<Line> set = std::span(lines_).subspan((hash * sets_ >> 32) * kWays, kWays);
    auto line = std::ranges::find(set, tag, &Line::tag);
    if (line == set.end())
      *(line = std::ranges::min_element(set, {}, &Line::used_at)) = {.tag = tag};
    line->used_at = ++uses_;
    return *line;
  }

 private:
  static constexpr std::uint64_t kWays = 8;

  std::uint64_t sets_;
  std::vector<Line> lines_;
  std::uint32_t uses_ = 0;
};

}  // namespace warplab::sim::timing
