// Runs the inner loop of a tiled kernel, and checks each series of its loads only once.
#pragma once

#include "simulator/exec/state/step.h"

namespace warplab::sim {

// The step is the run's first load. False, with nothing done, if anything is out of the ordinary:
// the instructions must then run one at a time.
bool try_tile_run(const Step& step, const TileRun& run);

}  // namespace warplab::sim
