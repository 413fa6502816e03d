#include "simulator/exec/access/per_lane_access.h"

#include <algorithm>
#include <cstring>

#include "simulator/device/lane_math.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/taint/memory_taints.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

template <class T>
void update_as(const Step& step, const WarpAccess& access) {
  const Instruction& instruction = step.instruction;
  const MemoryDetails& memory = instruction.memory;
  const auto apply = (access.space == Space::Shared ? memory.in_shared : memory.in_global).apply;
  const Cells cells = cells_of(step.warp, access);
  const bool is_reversed = step.launch.run_order.reverses_lanes();
  LaneMask changed = 0;
  for (LaneMask rest = access.lanes; rest != 0;) {
    const int lane = is_reversed ? last_lane(rest) : first_lane(rest);
    rest &= ~lane_bit(lane);
    const std::uint32_t offset = access.offsets[lane];
    T old;
    T states;
    std::memcpy(&old, cells.bytes + offset, sizeof old);
    std::memcpy(&states, cells.states + offset, sizeof states);
    if (states != static_cast<T>(UINT64_MAX)) {
      taint_old_value(step, access, lane, cells.states + offset);
      std::memset(cells.states + offset, kWritten, sizeof(T));
    }
    const auto updated =
        static_cast<T>(apply(old, static_cast<T>(step.frame.value(instruction.sources[1], lane)),
                             static_cast<T>(step.frame.value(instruction.sources[2], lane))));
    std::memcpy(cells.bytes + offset, &updated, sizeof updated);
    changed |= updated != old ? lane_bit(lane) : 0;
    for (const Register& result : instruction.result_list()) {
      set_lane(step.frame[result], result.wide, lane, old);
    }
  }
  step.launch.changes += changed != 0 ? 1 : 0;
  step.tell(&Observer::on_atomic_done, access, changed);
}

void defer_updates(const Step& step, const WarpAccess& access) {
  const Cells cells = cells_of(step.warp, access);
  for (const int lane : lanes_of(access.lanes)) {
    const std::uint32_t offset = access.offsets[lane];
    if (std::count(cells.states + offset, cells.states + offset + access.size, kWritten) !=
        access.size)
      throw NeedsOneCore{};
    const std::uint64_t operand = step.frame.value(step.instruction.sources[1], lane) &
                                  low_bytes_mask(static_cast<int>(access.size));
    step.launch.share->updates.push_back(
        {cells.bytes + offset, &step.instruction.memory.in_global, operand});
  }
  ++step.launch.changes;
}

}  // namespace

void update_atomically(const Step& step, const WarpAccess& access) {
  const Step part{step.launch, step.warp, step.frame, step.instruction, access.lanes};
  for (const Register& operand : step.instruction.source_list().subspan(1)) {
    depend_on(part, operand, ValueUse::Atomic);
  }
  step.frame.taints.clear_results(step.instruction, access.lanes);
  if (step.launch.share != nullptr && access.space == Space::Global)
    return defer_updates(step, access);
  if (access.size == 4) return update_as<std::uint32_t>(step, access);
  access.size == 8 ? update_as<std::uint64_t>(step, access)
                   : update_as<std::uint16_t>(step, access);
}

void notice_host_writes(const Step& step, const WarpAccess& access) {
  if (access.kind == AccessKind::Store) return;
  Allocation& array = step.launch.sites.allocation(access.array_number);
  for (const int lane : lanes_of(access.lanes)) {
    array.notice_host_writes(access.offsets[lane], access.size);
  }
}

void drop_lane(const Step& step, int lane) {
  for (const Register& result : step.instruction.result_list()) {
    set_lane(step.frame[result], result.wide, lane, 0);
  }
  step.frame.taints.clear_results(step.instruction, lane_bit(lane));
}

void note_what_was_seen(const Step& step) {
  const Instruction& instruction = step.instruction;
  bool saw = false;
  for (int element = 0; element < instruction.result_count; ++element) {
    if (!instruction.memory.uses_element(element)) continue;
    saw = true;
    for (const int lane : lanes_of(step.lanes)) {
      step.warp.polling.seen =
          mix(step.warp.polling.seen, step.frame.value(instruction.results[element], lane));
    }
  }
  if (saw && instruction.memory.synchronises) step.tell(&Observer::on_signal_read);
}

}  // namespace warplab::sim
