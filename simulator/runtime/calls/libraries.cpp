// The work that cuBLAS, cuRAND and MPI ask for.
#include "simulator/runtime/calls/calls.h"

namespace warplab::sim::runtime {

std::span<const Handler> library_handlers() { return {}; }

}  // namespace warplab::sim::runtime
