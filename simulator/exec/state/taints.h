// Taint tracking: the register lanes whose values cannot be trusted, and where each came from.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "simulator/decode/instruction.h"
#include "simulator/memory/allocation.h"

namespace warplab::sim {

enum class TaintCause : std::uint8_t {
  UnwrittenMemory,
  UnwrittenVariable,
  CopyOfUnwritten,  // loaded from bytes that an earlier store filled with a tainted value
  AbsentLane,       // shuffled from a lane that took no part
  Unfinished,       // the result of a wgmma that has not been waited for
  Speculation,      // a load that the program may not have asked for; it races only if used
};

constexpr std::uint32_t kNoInstruction = UINT32_MAX;

struct TaintOrigin {
  TaintCause cause = TaintCause::UnwrittenVariable;
  Space space = Space::Global;
  bool computed = false;  // has been through arithmetic, not just copied
  std::uint16_t thread = 0;
  std::uint32_t pc = kNoInstruction;  // a variable's is the first instruction to work on it
  std::uint32_t array = 0;            // as in `WarpAccess::array_number`
  std::uint32_t detail =
      0;  // the byte offset, the copied bytes' state, the absent lane, or the group
  std::uint64_t block = 0;
};

struct Taint {
  std::uint64_t bits = 0;
  TaintOrigin origin;
};

// Of one frame's registers. Nearly always empty, and then it costs one test.
class Taints {
 public:
  void reset(std::size_t slots) {
    if (tainted_slots_ == 0 && lanes_.size() >= slots) return;
    lanes_.assign(std::max(slots, lanes_.size()), 0);
    details_.resize(lanes_.size());
    tainted_slots_ = 0;
  }

  bool any() const { return tainted_slots_ != 0; }
  LaneMask lanes(Register holder) const { return holder.in_frame() ? lanes_[holder.index] : 0; }

  // Null if that lane is sound.
  const Taint* find(Register holder, int lane) const {
    return has_lane(lanes(holder), lane) ? &(*details_[holder.index])[lane] : nullptr;
  }

  void set(Register holder, int lane, const Taint& taint) {
    std::unique_ptr<PerLane<Taint>>& details = details_[holder.index];
    if (!details) details = std::make_unique<PerLane<Taint>>();
    (*details)[lane] = taint;
    tainted_slots_ += lanes_[holder.index] == 0 ? 1 : 0;
    lanes_[holder.index] |= lane_bit(lane);
  }

  // Calls `visit(holder)` for each register that has a tainted lane.
  void for_each(auto visit) {
    for (std::uint32_t slot = 0; any() && slot < lanes_.size(); ++slot) {
      if (lanes_[slot] != 0) visit(Register{slot, Register::Bank::Frame});
    }
  }

  void clear(Register holder, LaneMask sound) {
    if (lanes(holder) == 0) return;
    lanes_[holder.index] &= ~sound;
    tainted_slots_ -= lanes_[holder.index] == 0 ? 1 : 0;
  }

  void clear_results(const Instruction& instruction, LaneMask sound) {
    if (!any()) return;
    for (const Register& result : instruction.result_list()) clear(result, sound);
  }

 private:
  std::vector<LaneMask> lanes_;  // by slot
  std::vector<std::unique_ptr<PerLane<Taint>>> details_;
  int tainted_slots_ = 0;
};

}  // namespace warplab::sim
