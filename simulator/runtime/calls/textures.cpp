// CUDA arrays, textures and surfaces.
#include "simulator/runtime/calls/calls.h"

namespace warplab::sim::runtime {

std::span<const Handler> texture_handlers() { return {}; }

}  // namespace warplab::sim::runtime
