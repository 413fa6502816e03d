// What the lanes of a warp get from a shuffle, vote or match, once they have all arrived.
#pragma once

#include <span>

namespace warplab::sim {

struct Frame;
struct Instruction;
struct Step;

struct ShuffleSource {
  int lane = 0;  // the reader's own, if the one that it names is out of range
  bool in_range = false;
};

ShuffleSource shuffle_source(const Instruction& shuffle, const Frame& frame, int lane);

// The steps are of one warp and one kind, and share no lane.
void finish_exchange(std::span<const Step> steps);

}  // namespace warplab::sim
