#include "simulator/engine/profiler.h"

#include <fstream>
#include <sstream>

#include "simulator/timing/code/disassembly.h"
#include "simulator/timing/estimate.h"
#include "simulator/timing/trace/residency.h"

namespace warplab::sim {
namespace {

constexpr std::uint64_t kReplayBudget = 2'000'000;
constexpr std::size_t kMostEarlierLaunches = 1000;

// A program with many large launches gets a full budget for so many, and less and less after them.
constexpr double kLaunchesAtFullBudget = 8;
constexpr double kMostShrinking = 64;

std::string contents_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return std::move(text).str();
}

// Code from another file has no machine code in its kernel's listing.
bool covers_every_function(const timing::CodeMap& map, const Executable& executable) {
  return std::ranges::all_of(executable.routines, [&](const Routine& routine) {
    constexpr std::uint32_t kTrivial = 8;
    return routine.end - routine.entry <= kTrivial || map.covers(routine.entry, routine.end);
  });
}

std::string without_tabs(std::string_view line) {
  std::istringstream words{std::string(line)};
  std::string tidy;
  for (std::string word; words >> word;) tidy += (tidy.empty() ? "" : " ") + word;
  return tidy;
}

}  // namespace

std::uint64_t Profiler::shrunk(std::uint64_t budget) const {
  if (options_.sample_steps == 0) return budget;
  const double excess = steps_so_far_ / (kLaunchesAtFullBudget * options_.sample_steps);
  return static_cast<std::uint64_t>(
      budget / std::clamp(excess * excess * excess * excess, 1.0, kMostShrinking));
}

std::uint64_t Profiler::replay_budget() const {
  return shrunk(options_.sample_steps != 0 ? std::min(options_.sample_steps / 2, kReplayBudget)
                                           : kReplayBudget);
}

// A loop is left whole if the launch could afford that in every warp.
std::optional<Sampling> Profiler::sampling_for(const LaunchConfig& config) const {
  if (options_.sample_steps == 0) return std::nullopt;
  const timing::Residency residency(options_.model, config);
  const std::uint64_t steps = shrunk(options_.sample_steps);
  // Blocks that have a multiprocessor each may differ widely, and the slowest decides. So many run.
  constexpr std::uint64_t kManyBlocks = 32, kLeastPerWarp = 1000;
  const std::uint64_t blocks = config.cooperative
                                   ? residency.blocks
                                   : std::max(BlockSample::kFewest * residency.blocks_at_once,
                                              residency.blocks_in_turn == 1 ? kManyBlocks : 0);
  const std::uint64_t if_some_run = steps / (blocks * residency.warps_per_block);
  const std::uint64_t if_all_run = 2 * steps / (residency.blocks * residency.warps_per_block);
  return Sampling{steps, std::max({if_some_run, if_all_run, kLeastPerWarp})};
}

Profiler::LaunchKey Profiler::key_of(const Kernel& kernel, const LaunchConfig& config,
                                     std::span<const std::byte> arguments) {
  const auto [grid, block] = std::pair(config.grid, config.block);
  return {&kernel,
          {grid.x, grid.y, grid.z, block.x, block.y, block.z, config.dynamic_shared_bytes},
          std::string(reinterpret_cast<const char*>(arguments.data()), arguments.size())};
}

const LaunchResult* Profiler::earlier_like(const LaunchSetting& setting) const {
  const auto found = earlier_.find(key_of(setting.kernel, setting.config, setting.arguments));
  return found != earlier_.end() ? &found->second : nullptr;
}

timing::CodeMap& Profiler::map_of(const Kernel& kernel, const Executable& executable) {
  const std::pair key(kernel.module, kernel.symbol);
  if (const auto known = maps_.find(key); known != maps_.end()) return known->second;
  if (!listings_)
    std::ranges::transform(options_.machine_code_files, std::back_inserter(listings_.emplace()),
                           contents_of);
  if (std::optional<timing::MachineCode> code =
          timing::read_machine_code(*listings_, kernel.symbol, executable)) {
    timing::CodeMap map(executable, std::move(*code));
    if (covers_every_function(map, executable))
      return maps_.emplace(key, std::move(map)).first->second;
  }
  return maps_.try_emplace(key, executable, timing::stand_in_for(executable)).first->second;
}

std::unique_ptr<timing::Tracer> Profiler::make_tracer(const Launch& launch) {
  return std::make_unique<timing::Tracer>(launch, map_of(launch.kernel, launch.executable),
                                          replay_budget());
}

void Profiler::finish(const Launch& launch, timing::Tracer& tracer, LaunchResult& result) {
  result.estimate = timing::estimate_launch(
      launch, result, tracer, map_of(launch.kernel, launch.executable), replay_budget());
  result.estimate->coverage = {.blocks_run = launch.blocks_started,
                               .skipped_turns = !launch.skipped_turns.empty(),
                               .was_stopped = result.end != LaunchEnd::Finished};
  steps_so_far_ += launch.steps;

  // Constant memory may steer a kernel too, and can have changed.
  const Executable& executable = launch.executable;
  if (executable.is_steered_by_data || executable.is_steered_by_constants ||
      earlier_.size() == kMostEarlierLaunches)
    return;
  if (result.end == LaunchEnd::Finished)
    earlier_[key_of(launch.kernel, launch.config, launch.arguments)] = result;
}

std::vector<CompiledLine> Profiler::compiled_lines(const Kernel& kernel,
                                                   const Executable& executable,
                                                   std::string_view ptx) {
  std::vector<std::string> ptx_lines{""};
  std::istringstream text{std::string(ptx)};
  for (std::string line; std::getline(text, line);) ptx_lines.push_back(line);
  std::map<int, std::uint32_t> source_lines;  // by line of PTX
  for (const Instruction& instruction : executable.code) {
    if (instruction.ptx_line != 0) source_lines[instruction.ptx_line] = instruction.line;
  }
  std::map<SourceLocation, CompiledLine> lines;
  for (const auto& [ptx_line, line] : source_lines)
    lines[executable.lines[line]].ptx.push_back(without_tabs(ptx_lines.at(ptx_line)));

  const timing::MachineCode& code = map_of(kernel, executable).code();
  for (std::uint32_t index = 0; code.is_real && index < code.instructions.size(); ++index) {
    const std::uint32_t origin = code.instructions[index].origin;
    if (origin == timing::kNowhere || code.texts[index] == "NOP" ||
        code.instructions[index].target == index)
      continue;
    lines[executable.lines[executable.code[origin].line]].machine_code.push_back(code.texts[index]);
  }
  std::vector<CompiledLine> ordered;
  for (auto& [where, line] : lines) ordered.emplace_back(std::move(line)).where = where;
  return ordered;
}

}  // namespace warplab::sim
