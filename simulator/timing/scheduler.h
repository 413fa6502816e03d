// One of a multiprocessor's warp schedulers, with its pipes and its register file.
#pragma once

#include <array>
#include <vector>

#include "simulator/timing/memory/memory_system.h"
#include "simulator/timing/trace/replay.h"

namespace warplab::sim::timing {

constexpr double kNever = 1e300;

// A warp during a replay.
struct RunningWarp {
  struct Scoreboard {
    double clear_at = 0;
    std::uint32_t set_by = 0;  // a machine instruction
    Stall cause = Stall::Arithmetic;
  };

  const WarpReplay* replay = nullptr;
  std::uint32_t slot = 0;
  std::uint32_t block_slot = 0;
  std::uint32_t scheduler = 0;
  std::uint32_t stretch = 0;
  std::uint32_t next = 0;  // machine instruction
  std::uint32_t next_access = 0;

  Pipe pipe = Pipe::None;  // of the next instruction
  double ready_at = 0;     // `kNever` at a barrier
  double last_issued_at = 0;
  Scoreboard held_by;  // what it waits for until `ready_at`
  std::array<Scoreboard, kScoreboards> scoreboards;

  // When the asynchronous work of one kind is over: all so far, and that of each group.
  struct Groups {
    double latest = 0;
    std::vector<double> committed;
  };
  std::array<Groups, kQueues> groups;
  std::uint16_t awaited_meeting = 0;
};

// The cycles for which one warp's instruction keeps a scheduler's pipe busy.
class PipeCosts {
 public:
  explicit PipeCosts(const DeviceModel& device);

  Pipe pipe_of(const MachineInstruction& instruction) const;
  double cycles_in(Pipe pipe, const MachineInstruction& instruction) const {
    return cycles_[static_cast<int>(pipe)] *
           (pipe == Pipe::Tensor ? instruction.multiplies * instruction.multiply_cost : 1);
  }
  double cycles_of_wgmma(const MachineInstruction& instruction) const {
    return wgmma_cycles_ * instruction.multiplies * instruction.multiply_cost;
  }

 private:
  std::array<double, kPipes> cycles_{};
  double wgmma_cycles_ = 0;  // for each multiply
  bool multiplies_in_float_pipe_;
  bool converts_in_double_pipe_;
};

// Issues at most one instruction in a cycle. It stays with one warp for as long as that can go on,
// and then turns to the oldest that can.
class WarpScheduler {
 public:
  void add(RunningWarp& warp) { warps_.push_back(&warp); }
  void remove(RunningWarp& warp);
  std::size_t warp_count() const { return warps_.size(); }

  // Settles which warp goes next, and when. Call it whenever a warp's readiness has changed.
  void choose(const MemorySystem& memory);
  RunningWarp& chosen() const { return *chosen_; }
  double issues_at() const { return issues_at_; }

  // Of the chosen warp.
  void issue(const MachineInstruction& instruction, double pipe_cycles);

 private:
  std::vector<RunningWarp*> warps_;  // oldest first
  RunningWarp* chosen_ = nullptr;
  double issues_at_ = kNever;
  double free_at_ = 0;
  std::array<double, kPipes> pipe_free_at_{};
  std::array<double, 2> bank_free_at_{};
};

}  // namespace warplab::sim::timing
