#include "simulator/runtime/work/work.h"

namespace warplab::sim::runtime {

void run(State& state, const Work& work) {
  if (const auto* kernel = std::get_if<KernelWork>(&work.what))
    return run_kernel(state, work, *kernel);
  if (const auto* copy = std::get_if<CopyWork>(&work.what)) return run_copy(state, work, *copy);
  run_fill(state, work, std::get<FillWork>(work.what));
}

}  // namespace warplab::sim::runtime
