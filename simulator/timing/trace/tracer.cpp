#include "simulator/timing/trace/tracer.h"

#include <algorithm>

#include "simulator/timing/trace/accesses.h"
#include "simulator/timing/trace/residency.h"

namespace warplab::sim::timing {
namespace {

// Enough for several waves on one multiprocessor.
constexpr std::uint64_t kMostTraces = 256;

// A kernel that touches more arrays than this has the rest counted with the last.
constexpr std::size_t kMostFlows = 256;

// The model replays one multiprocessor's warps, and keeps the traces of the fewest blocks.
std::uint64_t most_for_a_warp(const Launch& launch, std::uint64_t budget) {
  const Residency residency(launch.options.model, launch.config);
  const std::uint64_t kept =
      std::min(residency.blocks, BlockSample::kFewest) * residency.warps_per_block;
  return std::min(2 * budget / residency.warps_at_once(), 4 * budget / kept);
}

}  // namespace

Tracer::Tracer(const Launch& launch, const CodeMap& map, std::uint64_t budget)
    : launch_(launch),
      map_(map),
      sample_(launch.config.grid),
      budget_(budget),
      most_for_a_warp_(most_for_a_warp(launch, budget)) {}

// A sampled launch runs the best blocks to trace first. Any other must have them picked out, and
// the cost of its first block tells how many it can afford.
bool Tracer::wants(std::uint64_t block) {
  if (started_ == 0) return true;
  if (launch_.config.sampling && !launch_.config.cooperative) {
    return started_ < BlockSample::kFewest || (started_ < kMostTraces && spent_ < budget_);
  }
  if (!chosen_) choose();
  return chosen_->contains(block);
}

void Tracer::choose() {
  const Residency residency(launch_.options.model, launch_.config);
  const std::uint64_t affordable = spent_ != 0 ? budget_ / spent_ : 0;
  const std::uint64_t useful =
      std::min({affordable, BlockSample::kFewest + residency.blocks_in_turn, kMostTraces});
  BlockSample order = sample_;
  chosen_.emplace();
  while (chosen_->size() < std::min(std::max(useful, BlockSample::kFewest), residency.blocks))
    chosen_->insert(order.next());
}

std::unique_ptr<Observer> Tracer::fork(const Launch& share) {
  if (!chosen_) choose();
  auto forked = std::make_unique<Tracer>(share, map_, budget_);
  forked->chosen_ = chosen_;
  forked->started_ = started_;
  return forked;
}

void Tracer::join(Observer& forked) {
  auto& later = static_cast<Tracer&>(forked);
  std::vector<std::uint16_t> numbers;
  for (const Flow flow : later.trace_.flows) numbers.push_back(number_of(flow));
  for (BlockTrace& block : later.trace_.blocks) {
    for (WarpTrace& warp : block.warps) {
      for (const Access& access : warp.accesses) {
        if (access.space != Space::Global && access.space != Space::Local) continue;
        for (Touch& touch : std::span(warp.touches).subspan(access.first_touch, access.touches))
          touch.flow = numbers[touch.flow];
      }
    }
    trace_.blocks.push_back(std::move(block));
  }
  trace_.most_steps = std::max(trace_.most_steps, later.trace_.most_steps);
  for (const auto sum : {&Tracer::picked_, &Tracer::spread_}) {
    (this->*sum).steps += (later.*sum).steps;
    (this->*sum).blocks += (later.*sum).blocks;
  }
}

void Tracer::on_block_start(const Block& block) {
  if (block.slot >= under_way_.size()) under_way_.resize(block.slot + 1);
  if (!wants(block.index)) return;
  ++started_;
  Recording& recording = under_way_[block.slot].emplace();
  recording.block = &block;
  recording.trace = {.index = block.index, .is_picked = sample_.is_picked(block.index)};
  recording.trace.warps.resize(block.warps.size());
  recording.progress.resize(block.warps.size());
}

// A segment counts as visited once its last instruction has run.
void Tracer::on_run(const Warp& warp, std::uint32_t begin, std::uint32_t end) {
  Recording& recording = *under_way_[warp.block->slot];
  WarpProgress& progress = recording.progress[warp.number];
  if (progress.is_cut) return;
  WarpTrace& trace = recording.trace.warps[warp.number];
  const Segments& segments = map_.segments();
  for (std::uint32_t number = segments.number_at(begin);
       number < segments.all().size() && segments[number].end <= end; ++number) {
    const auto is_visited = [&](std::uint32_t pc) {
      return pc < segments[number].end || pc >= end;
    };
    while (progress.accesses < trace.accesses.size() &&
           is_visited(trace.accesses[progress.accesses].pc))
      ++progress.accesses;
    trace.visits.push_back({number, progress.accesses});
  }
  progress.steps += end - begin;
  progress.is_cut = progress.steps + trace.touches.size() > most_for_a_warp_;
}

void Tracer::on_access(const StepView& step, const WarpAccess& access) {
  Recording& recording = *under_way_[step.warp.block->slot];
  if (recording.progress[step.warp.number].is_cut) return;
  WarpTrace& trace = recording.trace.warps[step.warp.number];
  if (step.instruction.is_mbarrier_use()) return;
  if (!step.instruction.memory.is_part)
    return record_access(access, step.pc(), flow_of(access), map_.merges_lanes(step.pc()), trace);

  // The lines of all its parts make one access.
  if (access.space != Space::Global) return;
  WarpAccess part = access;
  part.starts_request = false;
  record_access(part, step.pc(), flow_of(access), false, trace);
  trace.accesses.back().skips_l1 = step.instruction.memory.skips_cache;
}

void Tracer::on_parts_start(const StepView& step, const Meeting* mbarrier) {
  record_start(step, mbarrier, false);
}

void Tracer::on_arrival(const StepView& step, const Meeting& meeting) {
  if (step.instruction.action == Action::Mbarrier) record_start(step, &meeting, false);
}

void Tracer::on_departure(const StepView& step, const Meeting& meeting) {
  if (step.instruction.action == Action::Mbarrier) record_start(step, &meeting, true);
}

// The blocks of a cluster do alike, so another's mbarrier is taken for this one's own.
void Tracer::record_start(const StepView& step, const Meeting* meeting, bool waits) {
  if (!step.warp.block->is_followed) return;
  Recording& recording = *under_way_[step.warp.block->slot];
  if (recording.progress[step.warp.number].is_cut) return;
  WarpTrace& trace = recording.trace.warps[step.warp.number];
  Access& access = trace.accesses.emplace_back(
      Access{.pc = step.pc(),
             .first_touch = static_cast<std::uint32_t>(trace.touches.size()),
             .waits = waits});
  if (meeting == nullptr || recording.meetings.size() == UINT16_MAX) return;
  access.meeting =
      recording.meetings
          .try_emplace({meeting->offset, meeting->phase}, recording.meetings.size() + 1)
          .first->second;
}

std::uint16_t Tracer::flow_of(const WarpAccess& access) {
  if (access.space != Space::Global && access.space != Space::Local) return 0;
  return number_of({access.array != nullptr ? access.array->whole().base : 0, access.kind});
}

std::uint16_t Tracer::number_of(Flow flow) {
  const auto known = flow_numbers_.find({flow.array, flow.kind});
  if (known != flow_numbers_.end()) return known->second;
  if (trace_.flows.size() == kMostFlows) return kMostFlows - 1;
  trace_.flows.push_back(flow);
  return flow_numbers_[{flow.array, flow.kind}] = trace_.flows.size() - 1;
}

void Tracer::on_block_end(const Block& block) {
  double steps = 0;
  for (const Warp& warp : block.warps) steps += warp.steps + warp.skipped_steps;
  Sum& sum = sample_.is_picked(block.index) ? picked_ : spread_;
  sum.steps += steps;
  ++sum.blocks;
  trace_.most_steps = std::max(trace_.most_steps, steps);
  if (!block.is_followed) return;

  Recording recording = *std::exchange(under_way_[block.slot], std::nullopt);
  for (const Warp& warp : block.warps) {
    WarpTrace& trace = recording.trace.warps[warp.number];
    weigh(warp, recording.progress[warp.number], trace);
    spent_ += recording.progress[warp.number].steps + trace.touches.size();
  }
  recording.trace.steps = steps;
  trace_.blocks.push_back(std::move(recording.trace));
}

// What the unfinished blocks have done so far gives a least time.
void Tracer::on_abort(const Abort&) {
  for (const std::optional<Recording>& recording : under_way_) {
    if (recording) on_block_end(*recording->block);
  }
}

// A visit in a loop stands for that loop's skipped turns too. A called function's visits have the
// weight of the call.
void Tracer::weigh(const Warp& warp, const WarpProgress& progress, WarpTrace& trace) const {
  if (warp.skipped_steps == 0 && !progress.is_cut) return;
  const Executable& executable = launch_.executable;
  const Segments& segments = map_.segments();
  std::vector<double> weights(segments.all().size(), 1);
  for (const auto& [end, unused] : launch_.skipped_turns) {
    const Instruction& loop = executable.code[end];
    if (warp.loops.empty() || warp.loops[loop.counted_loop].run == 0) continue;
    const LoopTurns& turns = warp.loops[loop.counted_loop];
    for (std::uint32_t number = segments.number_at(loop.target); number <= segments.number_at(end);
         ++number) {
      weights[number] *= 1 + 1.0 * turns.skipped / turns.run;
    }
  }
  const double for_the_cut = progress.is_cut ? 1.0 * warp.steps / progress.steps : 1;
  double of_call = 1;
  for (Visit& visit : trace.visits) {
    const Segment& segment = segments[visit.segment];
    const bool is_in_kernel = segment.begin < executable.routines[0].end;
    if (is_in_kernel) of_call = weights[visit.segment];
    const double weight = is_in_kernel ? of_call : of_call * weights[visit.segment];
    visit.weight = static_cast<float>(weight * for_the_cut);
  }
}

// Picked blocks stand only for themselves.
LaunchTrace Tracer::take() {
  const double blocks = launch_.config.grid.volume();
  const Sum& typical = spread_.blocks != 0 ? spread_ : picked_;
  if (typical.blocks != 0) {
    trace_.mean_steps =
        (picked_.steps + (blocks - picked_.blocks) * typical.steps / typical.blocks) / blocks;
  }
  return std::move(trace_);
}

}  // namespace warplab::sim::timing
