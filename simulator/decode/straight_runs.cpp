// Prepares the instructions that only compute, so that the interpreter spends little on each.
#include <algorithm>
#include <cstdlib>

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

PlainOperation operation_of(const Instruction& instruction) {
  return {instruction.compute.run,
          instruction.compute.options,
          instruction.results[0].index,
          {instruction.sources[0], instruction.sources[1], instruction.sources[2]}};
}

bool reads_tile(const Instruction& load) {
  const MemoryDetails& memory = load.memory;
  const auto offset = static_cast<std::int64_t>(memory.offset);
  return memory.is_plain_word && memory.space == Space::Shared && !load.guarded && !memory.peeks &&
         !memory.is_part && !load.results[0].wide && offset % 4 == 0 && std::abs(offset) < 1 << 20;
}

bool share_a_slot(Register a, Register b) {
  return a.bank == b.bank && a.index <= b.index + (b.wide ? 1 : 0) &&
         b.index <= a.index + (a.wide ? 1 : 0);
}

// It ends before a load whose address it has changed, since all are checked as it starts.
TileRun tile_run_from(const std::vector<Instruction>& code, const std::vector<bool>& is_target,
                      std::uint32_t start) {
  constexpr std::uint32_t kLongest = 1024;
  TileRun run{.pc = start};
  for (std::uint32_t pc = start; pc < code.size() && run.length < kLongest; ++pc, ++run.length) {
    const Instruction& instruction = code[pc];
    if (pc != start && is_target[pc]) break;
    if (is_plain(instruction)) {
      if (!instruction.compute.is_needless) run.operations.push_back(operation_of(instruction));
      continue;
    }
    const Register base = instruction.sources[0];
    const auto writes_base = [&](const Instruction& earlier) {
      return share_a_slot(earlier.results[0], base);
    };
    if (!reads_tile(instruction) || std::any_of(&code[start], &instruction, writes_base)) break;

    auto series = std::ranges::find_if(run.series, [&](const ReadSeries& each) {
      const Register theirs = code[each.reads[0].pc].sources[0];
      return theirs.bank == base.bank && theirs.index == base.index && theirs.wide == base.wide;
    });
    const bool is_new = series == run.series.end();
    if (is_new && run.series.size() == TileRun::kMostSeries) break;
    if (is_new) series = run.series.emplace(series);
    const auto distance = static_cast<std::int32_t>(
        is_new ? 0 : instruction.memory.offset - code[series->reads[0].pc].memory.offset);
    series->reads.push_back({pc, instruction.memory.site, distance});
    series->lowest = std::min(series->lowest, distance);
    series->highest = std::max(series->highest, distance);
    run.last_load_pc = pc;
    run.operations.push_back(
        {.options = static_cast<std::uint32_t>(distance),
         .result = instruction.results[0].index,
         .sources = {{{.index = static_cast<std::uint32_t>(series - run.series.begin())}}}});
  }
  return run;
}

void find_tile_runs(Executable& executable, const std::vector<bool>& is_target) {
  for (std::uint32_t pc = 0; pc < executable.code.size();) {
    TileRun run = reads_tile(executable.code[pc]) ? tile_run_from(executable.code, is_target, pc)
                                                  : TileRun{.pc = pc, .length = 1};
    pc += run.length;
    const auto saves_work = [](const ReadSeries& series) { return series.reads.size() > 1; };
    if (!std::ranges::any_of(run.series, saves_work)) continue;
    executable.code[run.pc].memory.tile_run = static_cast<int>(executable.tile_runs.size());
    executable.tile_runs.push_back(std::move(run));
  }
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
  for (Instruction& load : executable.code) {
    MemoryDetails& memory = load.memory;
    memory.is_plain_word = load.action == Action::Load && load.result_count == 1 &&
                           memory.size == 4 && load.surely_used && !memory.synchronises &&
                           !memory.is_volatile;
  }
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
    if (!instruction.compute.is_needless) operations.push_back(operation_of(instruction));
    run.last = operations.size();
  }
  find_tile_runs(executable, is_target);
}

}  // namespace warplab::sim
