// Shuffles, votes, matches and __syncwarp. The lanes in a mask wait for each other, even at
// different instructions of the same kind, but not for lanes that have exited.
#pragma once

#include "simulator/device/lanes.h"

namespace warplab::sim {

class Launch;
struct Step;
struct Warp;

// False if the step's lanes now have a group of their own.
bool exchange(const Step& step);
void resume_exchanges_after_exit(Launch& launch, Warp& warp, LaneMask exited);

// Lets lanes that wait in vain go on, with a finding. False if the warp has none.
bool force_exchange(Launch& launch, Warp& warp);

}  // namespace warplab::sim
