// What the lanes of a warp get from a shuffle, vote or match, once they have all arrived.
#pragma once

#include <span>

namespace warplab::sim {

struct Step;

// The steps are of one warp and one kind, and share no lane.
void finish_exchange(std::span<const Step> steps);

}  // namespace warplab::sim
