#include "simulator/debug/loop_nest.h"

#include <algorithm>

namespace warplab::sim::debug {
namespace {

// Where the block that jumps back starts, if it is on the line of the loop's head.
std::uint32_t find_turn_start(const std::vector<Instruction>& code, const Loop& loop) {
  std::uint32_t start = loop.end;
  // The jump to the LoopEnd belongs to that block.
  if (code[start - 1].action == Action::Branch && !code[start - 1].guarded) --start;
  while (start > loop.head && code[start - 1].action != Action::Branch &&
         code[start - 1].action != Action::LoopEnd) {
    --start;
  }
  // The body of a `while` jumps back by itself, and follows the test at once.
  const auto leaves = [&](std::uint32_t pc) {
    return code[pc].action == Action::Branch && code[pc].guarded && !loop.holds(code[pc].target);
  };
  if (start > loop.head && (leaves(start - 1) || (start - 1 > loop.head && leaves(start - 2))))
    return loop.end;
  const bool is_increment = start > loop.head && code[start].line == code[loop.head].line &&
                            code[loop.end].line == code[loop.head].line;
  return is_increment ? start : loop.end;
}

}  // namespace

LoopNest::LoopNest(const Executable& executable) : innermost_(executable.code.size()) {
  const std::vector<Instruction>& code = executable.code;
  for (std::uint32_t pc = code.size(); pc-- > 0;) {
    if (code[pc].action == Action::LoopEnd) loops_.push_back({code[pc].target, pc});
  }
  // A loop ends after those inside it, so the outer ones come first.
  for (Loop& loop : loops_) {
    loop.turn_start = find_turn_start(code, loop);
    loop.outer = innermost_[loop.end];
    std::fill(innermost_.begin() + loop.head, innermost_.begin() + loop.end + 1, &loop);
  }
}

std::size_t TurnCounter::leave_and_enter(std::uint32_t pc, std::uint32_t depth) {
  while (!runs_.empty() && (runs_.back().depth > depth ||
                            (runs_.back().depth == depth && !runs_.back().loop->holds(pc)))) {
    runs_.pop_back();
  }
  const std::size_t kept = runs_.size();
  const Loop* const known = kept > 0 && runs_.back().depth == depth ? runs_.back().loop : nullptr;
  for (const Loop* loop = nest_->innermost(pc); loop != known; loop = loop->outer) {
    runs_.insert(runs_.begin() + static_cast<std::ptrdiff_t>(kept), {loop, depth});
  }
  return kept;
}

std::size_t TurnCounter::move_to(std::uint32_t pc, std::uint32_t depth) {
  const std::size_t kept = leave_and_enter(pc, depth);
  const Loop* const loop = nest_->innermost(pc);
  if (loop == nullptr || pc != loop->turn_start) return kept;
  ++runs_.back().turn;
  return std::min(kept, runs_.size() - 1);
}

std::size_t TurnCounter::skip(std::uint32_t pc, std::uint32_t depth, std::uint64_t turns) {
  const std::size_t kept = leave_and_enter(pc, depth);
  runs_.back().turn += turns;
  return std::min(kept, runs_.size() - 1);
}

}  // namespace warplab::sim::debug
