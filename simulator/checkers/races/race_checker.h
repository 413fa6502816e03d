// Finds pairs of accesses to one place, at least one a write, that nothing puts in order.
#pragma once

#include "simulator/checkers/findings/context.h"

namespace warplab::sim {

MakeChecker make_race_checker;

}  // namespace warplab::sim
