#include "simulator/checkers/registry.h"

#include "simulator/checkers/races/race_checker.h"

namespace warplab::sim {

// Findings about one step come in this order.
constexpr MakeChecker* kCheckers[] = {
    make_sample_checker,     // says which of the others a sample can trust
    make_bounds_checker,     // addresses outside their arrays
    make_race_checker,       // accesses that nothing puts in order
    make_unwritten_checker,  // values that nothing has set
    make_barrier_checker,    // threads that fail to meet
    make_division_checker,   // divisions by zero
    make_misuse_checker,     // instructions that are used against their rules
    make_proxy_checker,      // writes that an asynchronous unit may not see
    make_stop_checker,       // kernels that trap, hang or are too large
};

Checkers::Checkers(Launch& launch, CheckHistory& history)
    : findings_(launch.kernel.name, launch.share != nullptr) {
  for (MakeChecker* make : kCheckers) {
    std::unique_ptr<Observer> checker = make({launch, findings_, history, replay_});
    if (checker) launch.observers.add(*checkers_.emplace_back(std::move(checker)));
  }
}

}  // namespace warplab::sim
