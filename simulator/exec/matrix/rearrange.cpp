#include "simulator/exec/matrix/rearrange.h"

#include <cstring>

#include "simulator/exec/taint/taint_flow.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {

namespace {

constexpr std::size_t kMostRegisterBytes = 16 * sizeof(Slot);

std::size_t bytes_in(Register holder) { return holder.wide ? 2 * sizeof(Slot) : sizeof(Slot); }

template <class Unit>
void move_units(const Step& step, const std::vector<std::uint16_t>& units) {
  std::array<Unit, kMostRegisterBytes / sizeof(Unit)> before, after;
  std::size_t start = 0;
  for (const Register source : step.instruction.source_list()) {
    std::memcpy(&before[start / sizeof(Unit)], step.frame[source], bytes_in(source));
    start += bytes_in(source);
  }
  for (std::size_t at = 0; at < units.size(); ++at) after[at] = before[units[at]];
  start = 0;
  for (const Register result : step.instruction.result_list()) {
    std::memcpy(static_cast<void*>(step.frame[result]), &after[start / sizeof(Unit)],
                bytes_in(result));
    start += bytes_in(result);
  }
}

struct LaneByte {
  Register holder;
  int lane = 0;
  int bit = 0;
};

LaneByte byte_at(std::span<const Register> registers, std::size_t byte) {
  const std::size_t width = registers[0].wide ? 8 : 4;
  return {registers[byte / width / kWarpSize], static_cast<int>(byte / width % kWarpSize),
          static_cast<int>(byte % width * 8)};
}

void move_taints(const Step& step, const Rearrangement& rearrangement) {
  Taints& taints = step.frame.taints;
  const std::size_t unit = rearrangement.unit_bytes;
  const std::uint64_t mask = low_bytes_mask(rearrangement.unit_bytes);
  std::vector<std::pair<LaneByte, Taint>> moved;
  for (std::size_t at = 0; at < rearrangement.units.size(); ++at) {
    const LaneByte from = byte_at(step.instruction.source_list(), rearrangement.units[at] * unit);
    const Taint* taint = taints.find(from.holder, from.lane);
    if (taint == nullptr || (taint->bits >> from.bit & mask) == 0) continue;
    note_load_is_used(step.launch, taint->origin);
    if (taint->origin.cause == TaintCause::Speculation) continue;
    const LaneByte to = byte_at(step.instruction.result_list(), at * unit);
    moved.emplace_back(to, Taint{(taint->bits >> from.bit & mask) << to.bit, taint->origin});
  }
  taints.clear_results(step.instruction, kAllLanes);
  for (auto& [to, taint] : moved) {
    if (const Taint* other = taints.find(to.holder, to.lane)) taint.bits |= other->bits;
    taints.set(to.holder, to.lane, taint);
  }
}

}  // namespace

void rearrange(const Step& step) {
  const Rearrangement& rearrangement =
      step.launch.executable.rearrangements[step.instruction.target];
  if (rearrangement.unit_bytes == 4) move_units<std::uint32_t>(step, rearrangement.units);
  if (rearrangement.unit_bytes == 2) move_units<std::uint16_t>(step, rearrangement.units);
  if (rearrangement.unit_bytes == 1) move_units<std::uint8_t>(step, rearrangement.units);
  const Taints& taints = step.frame.taints;
  if (taints.any() && involves_taints(taints, step.instruction, kAllLanes))
    move_taints(step, rearrangement);
}

}  // namespace warplab::sim
