#include "simulator/checkers/races/race_replay.h"

#include <algorithm>

#include "simulator/exec/state/step.h"

namespace warplab::sim {
namespace {

constexpr std::size_t kMostRacingPlaces = 1 << 21;

// A value that is stored or computed with would differ on other data, even if it does not on these.
bool is_testable(const Instruction& load) {
  const MemoryDetails& memory = load.memory;
  return load.action == Action::Load && load.counted && memory.elements == 1 && !memory.read_only &&
         memory.space != Space::Local && memory.space != Space::Constant &&
         (memory.only_compared || memory.is_kept || !load.surely_used);
}

}  // namespace

bool can_replay(const Executable& executable) {
  const auto uses_heap = [](const Routine& routine) { return routine.builtin >= Builtin::Malloc; };
  return std::ranges::any_of(executable.code, is_testable) &&
         std::ranges::none_of(executable.routines, uses_heap);
}

void soften_to_harmless(Finding& race) {
  race.severity = Severity::Warning;
  race.explanation =
      "The read may come before or after the write. The simulator tried both, and on this input "
      "the kernel's result is the same.";
  race.advice = "If the race is meant, say so with `volatile` or an atomic.";
}

RaceReplay::Place RaceReplay::place_of(const WarpAccess& access, int lane) {
  return {access.array, access.array == nullptr ? access.warp->block->index : 0,
          access.offsets[lane]};
}

bool RaceReplay::add(const Instruction& read, const Instruction& write, const WarpAccess& access,
                     int lane) {
  const bool stores = write.action == Action::Store || write.memory.overwrites;
  if (!is_testable(read) || !stores || write.memory.is_part || write.memory.elements != 1 ||
      write.memory.size != read.memory.size || first_writes_.size() == kMostRacingPlaces) {
    return false;
  }
  instructions_.insert({&read, &write});
  first_writes_.try_emplace(place_of(access, lane));
  return true;
}

void RaceReplay::on_access(const StepView& step, const WarpAccess& access) {
  if (reads_ != Reads::Early || !instructions_.contains(&step.instruction)) return;
  const auto cells = cells_of(step.warp, access);
  const Type type = step.instruction.memory.type;
  for (const int lane : lanes_of(access.lanes)) {
    const auto racing = first_writes_.find(place_of(access, lane));
    if (racing == first_writes_.end()) continue;
    const std::uint64_t value = widen(step.stored_bytes(lane).data(), type);
    if (racing->second) {
      is_conclusive_ &= racing->second->new_value == value;
      continue;
    }
    const std::uint32_t offset = access.offsets[lane];
    racing->second = {step.warp.block->index, step.warp.thread(lane),
                      widen(cells.bytes + offset, type), value, cells.states[offset] == kWritten};
  }
}

void RaceReplay::after_load(const Step& step, const WarpAccess& access) {
  const Instruction& load = step.instruction;
  if (!instructions_.contains(&load)) return;
  for (const int lane : lanes_of(access.lanes)) {
    const auto racing = first_writes_.find(place_of(access, lane));
    if (racing == first_writes_.end() || !racing->second) continue;
    const Write& write = *racing->second;
    if (write.block == step.warp.block->index && write.thread == step.warp.thread(lane)) continue;
    const std::uint64_t late = load.memory.only_compared ? write.new_value : ~write.new_value;
    const std::uint64_t value = reads_ == Reads::Early ? write.old_value : late;
    is_conclusive_ &= write.had_value || !load.memory.only_compared;
    set_lane(step.frame[load.results[0]], load.results[0].wide, lane,
             widen(reinterpret_cast<const std::byte*>(&value), load.memory.type));
  }
}

}  // namespace warplab::sim
