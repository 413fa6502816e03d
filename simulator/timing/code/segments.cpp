#include "simulator/timing/code/segments.h"

namespace warplab::sim::timing {
namespace {

bool ends_segment(Action action) {
  return action == Action::Branch || action == Action::IndexedBranch || action == Action::LoopEnd ||
         action == Action::Call || action == Action::Return || action == Action::Exit ||
         action == Action::Barrier;
}

std::vector<bool> find_starts(const Executable& executable) {
  std::vector<bool> starts(executable.code.size() + 1);
  starts[0] = true;
  for (std::uint32_t pc = 0; pc < executable.code.size(); ++pc) {
    const Instruction& instruction = executable.code[pc];
    if (ends_segment(instruction.action)) starts[pc + 1] = true;
    if (instruction.action != Action::Branch && instruction.action != Action::LoopEnd) continue;
    starts[instruction.target] = true;
    if (instruction.guarded) starts[instruction.otherwise] = true;
  }
  for (const std::vector<std::uint32_t>& table : executable.branch_tables) {
    for (const std::uint32_t target : table) starts[target] = true;
  }
  return starts;
}

}  // namespace

Segments::Segments(const Executable& executable) {
  const std::vector<bool> starts = find_starts(executable);
  for (std::uint32_t pc = 0; pc < executable.code.size(); ++pc) {
    if (starts[pc]) segments_.push_back({.begin = pc});
    segments_.back().end = pc + 1;
    numbers_.push_back(segments_.size() - 1);

    // An inner loop ends before the loops around it.
    const Instruction& loop = executable.code[pc];
    if (loop.action != Action::LoopEnd) continue;
    for (Segment& inner : std::span(segments_).subspan(numbers_[loop.target])) {
      if (inner.is_in_loop()) continue;
      inner.loop_begin = loop.target;
      inner.loop_end = pc + 1;
    }
  }
}

}  // namespace warplab::sim::timing
