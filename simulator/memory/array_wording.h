// How findings speak of arrays.
#pragma once

#include <string>

#include "simulator/memory/allocation.h"

namespace warplab::sim {

// "`d_in`", or "the device array" when the name is unknown.
std::string name_of(const Allocation& array);

// Names the array in the finding, and shows where it was allocated and freed.
void point_to(Finding& finding, const Allocation& array);

}  // namespace warplab::sim
