#include "simulator/counters/counter.h"

#include <algorithm>
#include <bit>

#include "simulator/exec/events/wide_observer.h"

namespace warplab::sim {
namespace {

void add_instruction(const Instruction& instruction, InstructionCount count, Counters& counters) {
  if (!instruction.counted) return;
  counters.warp_instructions += count.warps;
  counters.active_lanes += count.lanes;
  counters.flops += instruction.flops * count.lanes;
  const bool chooses = (instruction.action == Action::Branch && instruction.guarded) ||
                       instruction.action == Action::IndexedBranch;
  if (chooses) counters.branches += count.warps;
  if (instruction.action == Action::Multiply) counters.tensor_instructions += count.warps;
  if (instruction.action == Action::Multiply)
    counters.tensor_flops += instruction.flops * count.lanes;
  if (instruction.action == Action::Copy) counters.async_copies += count.lanes;
  if (instruction.action == Action::Barrier || instruction.action == Action::ClusterArrive)
    counters.barriers += count.warps;
  if (instruction.action == Action::Exchange && instruction.exchange != ExchangeMode::Sync) {
    counters.shuffles += count.warps;
  }
}

// How many runs of each instruction one run in the sample stands for.
std::vector<double> scales_of(const Launch& launch) {
  const double blocks = 1.0 * launch.config.grid.volume() / launch.blocks_started;
  std::vector<double> scales(launch.counts.size(), blocks);
  for (const auto& [end, skipped] : launch.skipped_turns) {
    for (std::uint32_t pc = launch.executable.code[end].target; pc <= end; ++pc) {
      scales[pc] *= 1 + 1.0 * skipped / launch.counts[end].warps;
    }
  }
  return scales;
}

// The first line other than the branch's own that lanes reach from `pc`.
int line_reached(const Executable& executable, std::uint32_t pc, std::uint32_t branch_line) {
  for (std::size_t left = executable.code.size(); left > 0 && pc < executable.code.size(); --left) {
    const Instruction& next = executable.code[pc];
    const int line = executable.lines[next.line].line;
    const bool jumps = next.action == Action::Branch && !next.guarded;
    const bool leaves = next.action == Action::Branch || next.action == Action::Exit;
    if (!jumps && ((next.line != branch_line && line != 0) || leaves)) return line;
    pc = jumps ? next.target : pc + 1;
  }
  return 0;
}

}  // namespace

void Counter::on_access(const StepView&, const WarpAccess& access) {
  Site& site = sites_[access.instruction->memory.site];
  Counters& counters = site.counters;
  const std::uint32_t requests = access.starts_request ? 1 : 0;
  const std::uint64_t lanes = std::popcount(access.lanes);
  const std::uint64_t bytes = lanes * access.size;
  const bool loads = access.kind == AccessKind::Load;

  if (access.space == Space::Shared) {
    const Wavefronts wavefronts = site.wavefronts.count(access);
    counters.shared_ideal_wavefronts += wavefronts.ideal;
    counters.shared_bank_conflicts += wavefronts.conflicts;
    const std::uint32_t cost = wavefronts.ideal + wavefronts.conflicts;
    if (cost > site.costliest.cost) keep_sample(site, access, cost);
    if (access.kind == AccessKind::Atomic) {
      counters.shared_atomics += lanes;
      return;
    }
    (loads ? counters.shared_load_requests : counters.shared_store_requests) += requests;
    (loads ? counters.shared_load_bytes : counters.shared_store_bytes) += bytes;
  } else if (access.space == Space::Global) {
    if (access.kind == AccessKind::Atomic) {
      counters.global_atomics += lanes;
      return;
    }
    const std::uint32_t sectors = site.sectors.count(access);
    if (sectors > site.costliest.cost) keep_sample(site, access, sectors);
    (loads ? counters.global_load_requests : counters.global_store_requests) += requests;
    (loads ? counters.global_load_sectors : counters.global_store_sectors) += sectors;
    (loads ? counters.global_load_bytes : counters.global_store_bytes) += bytes;
  } else if (access.space == Space::Constant) {
    counters.constant_load_requests += requests;
    counters.constant_load_bytes += bytes;
  } else if (access.space == Space::Local) {
    (loads ? counters.local_load_bytes : counters.local_store_bytes) += bytes;
  }
}

// Moving an access by whole words changes no bank conflict.
void Counter::on_reads(const StepView& step, const WarpAccess& first, const ReadSeries& series) {
  Site& first_site = sites_[series.reads[0].site];
  const Wavefronts wavefronts = first_site.wavefronts.count(first);
  if (wavefronts.ideal + wavefronts.conflicts > first_site.costliest.cost)
    return Observer::on_reads(step, first, series);
  Counters& counters = first_site.of_series;
  counters.shared_ideal_wavefronts += wavefronts.ideal;
  counters.shared_bank_conflicts += wavefronts.conflicts;
  counters.shared_load_requests += 1;
  counters.shared_load_bytes += std::uint64_t{kWarpSize} * kWordBytes;
}

Counter::Counter(const Launch& launch)
    : launch_(launch), sites_(launch.executable.site_pcs.size()) {}

void Counter::keep_sample(Site& site, const WarpAccess& access, std::uint32_t cost) {
  site.costliest_array = access.array_number;
  site.costliest = {access.space,
                    access.kind,
                    access.size,
                    cost,
                    access.lanes,
                    access.offsets,
                    access.warp->block->position,
                    access.warp->number};
}

void Counter::on_divergence(const StepView& step, LaneMask others) {
  Split& split = splits_[step.pc()];
  const Instruction& branch = step.instruction;
  if (split.count++ != 0 || branch.action != Action::Branch) return;
  const Executable& executable = step.launch.executable;
  split.first = {{{step.lanes, line_reached(executable, branch.target, branch.line)},
                  {others, line_reached(executable, branch.otherwise, branch.line)}},
                 step.warp.block->position,
                 step.warp.number};
}

std::unique_ptr<Observer> Counter::fork(const Launch& share) { return make_counter(share); }

void Counter::join(Observer& forked) {
  const auto& later = static_cast<Counter&>(forked);
  for (std::size_t number = 0; number < sites_.size(); ++number) {
    Site& own = sites_[number];
    const Site& theirs = later.sites_[number];
    own.counters += theirs.counters;
    own.of_series += theirs.of_series;
    if (theirs.costliest.cost <= own.costliest.cost) continue;
    own.costliest = theirs.costliest;
    own.costliest_array = theirs.costliest_array;
  }
  for (const auto& [pc, split] : later.splits_) {
    const auto [own, is_new] = splits_.try_emplace(pc, split);
    if (!is_new) own->second.count += split.count;
  }
}

void Counter::add_sample(const Site& site, LineCounters& line) const {
  if (site.costliest.cost == 0) return;
  auto kept = std::ranges::find(line.accesses, site.costliest.space, &AccessSample::space);
  if (kept == line.accesses.end()) kept = line.accesses.emplace(kept);
  if (site.costliest.cost <= kept->cost) return;
  *kept = site.costliest;
  if (kept->space == Space::Shared) {
    kept->array = launch_.shared_array(site.costliest_array).name;
  }
}

std::vector<LineCounters> Counter::by_line() const {
  const Executable& executable = launch_.executable;
  std::vector<LineCounters> lines(executable.lines.size());
  const std::vector<double> scales =
      launch_.was_sampled() ? scales_of(launch_) : std::vector<double>();
  const auto add = [&](std::uint32_t pc, Counters counters) {
    if (!scales.empty()) counters *= scales[pc];
    lines[executable.code[pc].line].counters += counters;
  };
  for (std::uint32_t pc = 0; pc < launch_.counts.size(); ++pc) {
    const Instruction& instruction = executable.code[pc];
    if ((!instruction.counted && !instruction.memory.is_part) || launch_.counts[pc].warps == 0)
      continue;
    LineCounters& line = lines[instruction.line];
    if (line.counters.warp_instructions == 0) line.where = executable.lines[instruction.line];
    Counters counters;
    if (instruction.touches_memory()) {
      counters = sites_[instruction.memory.site].counters;
      add_sample(sites_[instruction.memory.site], line);
    }
    add_instruction(instruction, launch_.counts[pc], counters);
    add(pc, counters);
  }
  for (const TileRun& run : executable.tile_runs) {
    for (const ReadSeries& series : run.series) {
      const Counters& each = sites_[series.reads[0].site].of_series;
      if (each.shared_load_requests == 0) continue;
      for (const ReadSeries::Read& read : series.reads) add(read.pc, each);
    }
  }
  for (const auto& [pc, split] : splits_) {
    LineCounters& line = lines[executable.code[pc].line];
    add(pc, {.divergent_branches = split.count});
    if (!line.branch && !split.first.sides.empty()) line.branch = split.first;
  }
  std::erase_if(lines,
                [](const LineCounters& line) { return line.counters.warp_instructions == 0; });
  std::ranges::sort(lines, {}, &LineCounters::where);
  return lines;
}

std::unique_ptr<Counter> make_counter(const Launch& launch) {
  return make_vectorised<Counter>(launch);
}

}  // namespace warplab::sim
