// A kernel's PTX, cut into stretches that a warp runs from start to end with no jump or wait.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/decode/executable.h"

namespace warplab::sim::timing {

struct Segment {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::uint32_t loop_begin = 0;  // of the innermost loop around it; both are 0 if there is none
  std::uint32_t loop_end = 0;

  bool is_in_loop() const { return loop_end != 0; }
  bool shares_loop_with(const Segment& other) const {
    return other.begin >= loop_begin && other.begin < loop_end;
  }
};

class Segments {
 public:
  explicit Segments(const Executable& executable);

  const std::vector<Segment>& all() const { return segments_; }
  const Segment& operator[](std::uint32_t number) const { return segments_[number]; }
  std::uint32_t number_at(std::uint32_t pc) const { return numbers_[pc]; }

 private:
  std::vector<Segment> segments_;
  std::vector<std::uint32_t> numbers_;
};

}  // namespace warplab::sim::timing
