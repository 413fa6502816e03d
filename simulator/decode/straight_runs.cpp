// Prepares the instructions that only compute, so that the interpreter spends little on each.
#include <algorithm>

#include "simulator/decode/function_code.h"
#include "simulator/ptx/syntax.h"

namespace warplab::sim {

namespace {

struct Usage {
  int writers = 0;
  bool is_special = false;
  std::vector<std::pair<std::uint32_t, Register*>> readers;  // with their pc
  bool has_fixed_reader = false;
};

// A checker may ask whether a stored value is a constant, so only addresses and arithmetic change.
std::vector<Usage> usage_of_registers(FunctionCode& code) {
  std::vector<Usage> usage(code.register_count);
  for (const auto& [special, holder] : code.routine.specials) usage[holder.index].is_special = true;
  for (std::uint32_t pc = 0; pc < code.instructions.size(); ++pc) {
    Instruction& instruction = code.instructions[pc];
    for (const Register& result : instruction.result_list()) ++usage[result.index].writers;
    for_each_read(instruction, [&](Register& source) {
      const bool is_address = instruction.touches_memory() && &source == instruction.sources.data();
      usage[source.index].readers.emplace_back(pc, &source);
      usage[source.index].has_fixed_reader |= instruction.action != Action::Compute && !is_address;
    });
    for (const Register& compared :
         std::span(instruction.sources).first(instruction.has_bound ? 2 : 0)) {
      if (compared.in_frame()) usage[compared.index].has_fixed_reader = true;
    }
  }
  return usage;
}

// A kernel's arguments are moved from constants, and a global address is converted by adding 0.
bool copies_whole_register(const Instruction& instruction) {
  if (instruction.action != Action::Compute || instruction.guarded ||
      instruction.result_count != 1 || instruction.statement == nullptr)
    return false;
  const std::string& opcode = instruction.statement->opcode;
  if (instruction.results[0].wide != instruction.sources[0].wide) return false;
  if (opcode.starts_with("cvta")) return opcode.ends_with(".global.u64");
  return instruction.source_count == 1 &&
         (instruction.compute.sum == Sum::Copy ||
          (opcode.starts_with("ld.param") && instruction.compute.flow == Flow::Moves));
}

bool is_plain(const Instruction& instruction) {
  return instruction.action == Action::Compute && !instruction.guarded &&
         !instruction.compute.divides && instruction.result_count == 1 &&
         instruction.source_count <= 3;
}

}  // namespace

// A reader that the copy may not have run before must still find the register unset.
void bypass_copies(FunctionCode& code) {
  const std::vector<Usage> usage = usage_of_registers(code);
  for (const BasicBlock& block : code.blocks) {
    for (std::uint32_t pc = block.begin; pc < block.end; ++pc) {
      Instruction& copy = code.instructions[pc];
      if (!copies_whole_register(copy)) continue;
      const Register source = copy.sources[0];
      const Usage& result = usage[copy.results[0].index];
      const auto comes_after = [&](const auto& reader) {
        return reader.first > pc && (block.begin == 0 || reader.first < block.end);
      };
      if ((source.in_frame() && !usage[source.index].is_special) || result.writers != 1 ||
          !std::ranges::all_of(result.readers, comes_after))
        continue;
      if (result.has_fixed_reader) continue;
      for (const auto& [reader_pc, reader] : result.readers) *reader = source;
      copy.compute.is_needless = true;
    }
  }
}

void find_straight_runs(Executable& executable) {
  const std::vector<Instruction>& code = executable.code;
  std::vector<bool> is_target(code.size() + 1);
  for (const Instruction& jump : code) {
    if (jump.action != Action::Branch && jump.action != Action::LoopEnd) continue;
    is_target[jump.target] = true;
    if (jump.guarded) is_target[jump.otherwise] = true;
  }
  for (const std::vector<std::uint32_t>& table : executable.branch_tables) {
    for (const std::uint32_t target : table) is_target[target] = true;
  }

  std::vector<PlainOperation>& operations = executable.plain_operations;
  executable.runs.resize(code.size());
  for (std::uint32_t pc = 0, start = 0; pc < code.size(); ++pc) {
    const Instruction& instruction = code[pc];
    if (!is_plain(instruction)) continue;
    if (is_target[pc] || start + executable.runs[start].length != pc) start = pc;
    StraightRun& run = executable.runs[start];
    if (run.length++ == 0) run.first = operations.size();
    if (!instruction.compute.is_needless) {
      operations.push_back(
          {instruction.compute.run,
           instruction.compute.options,
           instruction.results[0].index,
           {instruction.sources[0], instruction.sources[1], instruction.sources[2]}});
    }
    run.last = operations.size();
  }
}

}  // namespace warplab::sim
