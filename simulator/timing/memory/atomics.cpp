#include "simulator/timing/memory/atomics.h"

#include <algorithm>
#include <unordered_map>

#include "simulator/device/limits.h"

namespace warplab::sim::timing {
namespace {

// So many lines in a row belong to one slice.
constexpr std::uint64_t kLinesInASlice = 4;

// Finds the place at which most work queues.
class Queues {
 public:
  void add(std::uint64_t place, std::uint64_t block, double cycles) {
    Queue& queue = queues_.try_emplace(place, Queue{.first_block = block}).first->second;
    queue.cycles += cycles;
    queue.is_shared |= block != queue.first_block;
  }

  // A place that only one traced block uses is its own, and the untraced ones add nothing to it.
  double longest(double blocks_per_trace) const {
    double longest = 0;
    for (const auto& [place, queue] : queues_)
      longest = std::max(longest, queue.cycles / (queue.is_shared ? 1 : blocks_per_trace));
    return longest;
  }

 private:
  struct Queue {
    double cycles = 0;
    std::uint64_t first_block = 0;
    bool is_shared = false;
  };

  std::unordered_map<std::uint64_t, Queue> queues_;
};

}  // namespace

double cycles_per_atomic_round(const DeviceModel& device, const Executable& executable,
                               const LaunchTrace& trace, std::uint64_t blocks) {
  const Speeds& speeds = device.speeds;
  if (std::ranges::count(trace.flows, AccessKind::Atomic, &Flow::kind) == 0) return 0;
  Queues slices, floats;
  double rounds = 0;
  for (const BlockTrace& block : trace.blocks) {
    // Neighbours would make a place that a few blocks share look like one that all do.
    const std::uint64_t user = block.is_picked && trace.blocks.size() < blocks ? 0 : block.index;
    for (const WarpTrace& warp : block.warps) {
      warp.for_each_access([&](const Access& access, double weight) {
        const Instruction& atomic = executable.code[access.pc];
        if (atomic.action != Action::Atomic || access.space != Space::Global) return;
        for (const Touch& touch : warp.touches_of(access)) {
          rounds += weight * touch.rounds;
          slices.add(touch.line / kLinesInASlice, user,
                     weight * touch.rounds * speeds.atomic_cycles);
          if (!is_float(atomic.memory.in_global.type)) continue;
          floats.add(touch.line * kLineBytes + touch.busiest_word, user,
                     weight * touch.lanes_on_busiest_word * speeds.float_atomic_cycles);
        }
      });
    }
  }
  const double blocks_per_trace = 1.0 * blocks / trace.blocks.size();
  const double longest =
      std::max(slices.longest(blocks_per_trace), floats.longest(blocks_per_trace));
  return std::max(1 / speeds.atomics_per_cycle, longest / std::max(rounds, 1.0));
}

}  // namespace warplab::sim::timing
