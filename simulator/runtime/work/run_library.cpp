// Runs a queued call of a library.
#include "simulator/runtime/work/work.h"

namespace warplab::sim::runtime {

void run_library(State&, const Work&, const LibraryWork&) {}

}  // namespace warplab::sim::runtime
