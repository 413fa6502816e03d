// One function's instructions on their way to being runnable, and the passes that take them there.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "simulator/decode/executable.h"

namespace warplab::sim {

struct BasicBlock {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::vector<std::uint32_t> successors;
  std::vector<std::uint32_t> predecessors;
};

struct FunctionCode {
  std::vector<Instruction> instructions;  // targets count from the first of these
  std::vector<std::vector<std::uint32_t>> branch_tables;
  std::uint32_t register_count = 0;
  std::optional<Register> carry;
  Routine routine;
  std::vector<bool> steers;  // by register: it flows into an address or a guard
  std::vector<CountedLoop> counted_loops;
  std::vector<BasicBlock> blocks;  // filled by `order_blocks`
};

// Reorders the code so that running the lanes furthest behind first brings a warp back together
// as early as possible: blocks follow their predecessors, and each loop is one stretch that closes
// with a `LoopEnd`.
void order_blocks(FunctionCode& code);

// Marks what checkers need to know about where loaded values go.
void analyse_value_flow(FunctionCode& code);

// Notes in `executable` whether a loaded value decides an address or a branch.
void find_steering_loads(const FunctionCode& code, Executable& executable);

// Notes in `executable` which pointer arguments the function may store through.
void find_written_arguments(const FunctionCode& code, Executable& executable);

// Finds the loops whose turns a sample may skip. It needs `analyse_value_flow` to have run.
void find_counted_loops(FunctionCode& code);

// Lets instructions read a constant or a special register itself, in place of a copy of it.
void bypass_copies(FunctionCode& code);

// Gives each register its slot, and lists those that may be read unwritten.
void assign_slots(FunctionCode& code);

// For the whole executable, once it has all of its code.
void find_straight_runs(Executable& executable);

// Calls `visit` on every instruction index that `instruction` may jump to, by reference.
template <class Visit>
void for_each_target(Instruction& instruction, FunctionCode& code, Visit visit) {
  if (instruction.action == Action::IndexedBranch) {
    for (std::uint32_t& target : code.branch_tables[instruction.target]) visit(target);
  } else if (instruction.action == Action::Branch || instruction.action == Action::LoopEnd) {
    visit(instruction.target);
    if (instruction.guarded) visit(instruction.otherwise);
  }
}

}  // namespace warplab::sim
