// A kernel's loops, and which turn of each a warp has come to.
#pragma once

#include <cstdint>
#include <vector>

#include "simulator/decode/executable.h"

namespace warplab::sim::debug {

struct Loop {
  std::uint32_t head = 0;
  std::uint32_t end = 0;  // its LoopEnd
  // A `for` loop's increment comes last in the code, but a reader takes it to start the next turn.
  std::uint32_t turn_start = 0;
  const Loop* outer = nullptr;

  bool holds(std::uint32_t pc) const { return pc >= head && pc <= end; }
};

class LoopNest {
 public:
  explicit LoopNest(const Executable& executable);
  LoopNest(const LoopNest&) = delete;
  LoopNest& operator=(const LoopNest&) = delete;

  const Loop* innermost(std::uint32_t pc) const { return innermost_[pc]; }

 private:
  std::vector<Loop> loops_;
  std::vector<const Loop*> innermost_;
};

// Follows one warp's instructions, in order.
class TurnCounter {
 public:
  struct Run {
    const Loop* loop = nullptr;
    std::uint32_t depth = 0;  // of calls
    std::uint64_t turn = 1;
  };

  explicit TurnCounter(const LoopNest& nest) : nest_(&nest) {}

  // Returns how many of the outermost runs are still in the turn that they were in.
  std::size_t move_to(std::uint32_t pc, std::uint32_t depth);

  // The same where some turns of the loop at `pc` have been left out, up to the start of the next.
  std::size_t skip(std::uint32_t pc, std::uint32_t depth, std::uint64_t turns);

  const std::vector<Run>& runs() const { return runs_; }  // the outermost first

 private:
  std::size_t leave_and_enter(std::uint32_t pc, std::uint32_t depth);

  const LoopNest* nest_;
  std::vector<Run> runs_;
};

}  // namespace warplab::sim::debug
