#include "simulator/timing/scheduler.h"

namespace warplab::sim::timing {
namespace {

// Of a multiprocessor, on every card.
constexpr double kIntegerLanes = 64;
constexpr double kSpecialLanes = 16;

constexpr double kBranchSlots = 2;

// Of Hopper's peak, for mma. Luo and others measured it, in "Benchmarking and Dissecting the Nvidia
// Hopper GPU Architecture" (2024).
constexpr double kShareWithoutWgmma = 0.63;

// Each bank of the register file gives one operand in a cycle, and may fall so far behind.
constexpr double kOperandSlack = 2;

}  // namespace

PipeCosts::PipeCosts(const DeviceModel& device)
    : multiplies_in_float_pipe_(device.float_lanes_per_multiprocessor <= kIntegerLanes),
      converts_in_double_pipe_(device.float_lanes_per_multiprocessor <
                               kSpecialLanes * device.floats_per_double) {
  const auto set = [&](Pipe pipe, double lanes) {
    cycles_[static_cast<int>(pipe)] = kWarpSize * device.schedulers_per_multiprocessor / lanes;
  };
  set(Pipe::Float, device.float_lanes_per_multiprocessor);
  set(Pipe::Double, 1.0 * device.float_lanes_per_multiprocessor / device.floats_per_double);
  set(Pipe::Multiply, kIntegerLanes);
  set(Pipe::Integer, kIntegerLanes);
  set(Pipe::Uniform, kIntegerLanes);
  set(Pipe::Special, kSpecialLanes);
  wgmma_cycles_ =
      1.0 * device.schedulers_per_multiprocessor / device.tensor_multiplies_per_multiprocessor;
  cycles_[static_cast<int>(Pipe::Tensor)] =
      wgmma_cycles_ / (device.arch >= 90 ? kShareWithoutWgmma : 1);
}

Pipe PipeCosts::pipe_of(const MachineInstruction& instruction) const {
  if (instruction.pipe == Pipe::Multiply && multiplies_in_float_pipe_) return Pipe::Float;
  const bool converts_double = instruction.pipe == Pipe::Special && instruction.bytes == 8;
  return converts_double && converts_in_double_pipe_ ? Pipe::Double : instruction.pipe;
}

void WarpScheduler::remove(RunningWarp& warp) {
  std::erase(warps_, &warp);
  chosen_ = nullptr;
}

void WarpScheduler::choose(const MemorySystem& memory) {
  pipe_free_at_[static_cast<int>(Pipe::Memory)] = memory.accepts_at();
  pipe_free_at_[static_cast<int>(Pipe::Constant)] = memory.accepts_constants_at();
  const auto earliest_for = [&](const RunningWarp* warp) {
    return std::max(warp->ready_at, pipe_free_at_[static_cast<int>(warp->pipe)]);
  };
  double earliest = chosen_ != nullptr ? earliest_for(chosen_) : kNever;
  for (auto warp = warps_.begin(); earliest > free_at_ && warp != warps_.end(); ++warp) {
    const double own = earliest_for(*warp);
    if (own >= earliest) continue;
    earliest = own;
    chosen_ = *warp;
  }
  issues_at_ = std::max(earliest, free_at_);
}

void WarpScheduler::issue(const MachineInstruction& instruction, double pipe_cycles) {
  pipe_free_at_[static_cast<int>(chosen_->pipe)] = issues_at_ + pipe_cycles;
  free_at_ = issues_at_ + (instruction.role == Role::Branch ? kBranchSlots : 1);
  for (std::size_t bank = 0; bank < bank_free_at_.size(); ++bank) {
    bank_free_at_[bank] =
        std::max(bank_free_at_[bank], issues_at_) + instruction.register_reads[bank];
    free_at_ = std::max(free_at_, bank_free_at_[bank] - kOperandSlack);
  }
}

}  // namespace warplab::sim::timing
