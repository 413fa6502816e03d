#include "simulator/exec/sync/exchange_results.h"

#include "simulator/device/lane_math.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

struct Answer {
  std::uint32_t value = 0;
  bool predicate = false;
};

class ExchangeResults {
 public:
  explicit ExchangeResults(std::span<const Step> steps) : mode_(steps[0].instruction.exchange) {
    for (const Step& step : steps) collect(step);
  }

  LaneMask lanes() const { return lanes_; }

  void answer(const Step& step) const {
    const Instruction& instruction = step.instruction;
    const PerLane<std::uint32_t> masks = step.frame[instruction.sources[0]]->lanes;
    step.frame.taints.clear_results(instruction, step.lanes);
    for (const int lane : lanes_of(step.lanes)) {
      const LaneMask members = (masks[lane] | lane_bit(lane)) & lanes_;
      const Answer answer =
          is_shuffle(mode_) ? shuffle(step, lane, members) : poll(instruction, lane, members);
      step.frame[instruction.results[0]]->lanes[lane] = answer.value;
      if (instruction.result_count == 2) {
        step.frame[instruction.results[1]]->lanes[lane] = answer.predicate ? 1 : 0;
      }
    }
  }

 private:
  void collect(const Step& step) {
    lanes_ |= step.lanes;
    if (mode_ == ExchangeMode::Sync) return;
    const Register value = step.instruction.sources[1];
    for (const int lane : lanes_of(step.lanes)) {
      values_[lane] = step.frame.value(value, lane);
      true_lanes_ |= values_[lane] != 0 ? lane_bit(lane) : 0;
    }
    if (!step.frame.taints.any()) return;
    const std::size_t first_that_steers = is_shuffle(mode_) ? 2 : 1;
    for (const Register& source : step.instruction.source_list().subspan(first_that_steers)) {
      depend_on(step, source, ValueUse::Collective);
    }
    for (const int lane : lanes_of(step.frame.taints.lanes(value) & step.lanes)) {
      taints_.resize(kWarpSize);
      taints_[lane] = *step.frame.taints.find(value, lane);
    }
  }

  Answer shuffle(const Step& step, int lane, LaneMask members) const {
    const Instruction& instruction = step.instruction;
    const ShuffleSource source = shuffle_source(instruction, step.frame, lane);
    if (!has_lane(members, source.lane)) {
      const TaintOrigin origin{.cause = TaintCause::AbsentLane,
                               .thread = step.warp.thread(lane),
                               .pc = step.pc(),
                               .detail = static_cast<std::uint32_t>(source.lane),
                               .block = step.warp.block->index};
      step.frame.taints.set(instruction.results[0], lane, {UINT32_MAX, origin});
      return {0, source.in_range};
    }
    if (!taints_.empty() && taints_[source.lane].bits != 0) {
      const Taint& taint = taints_[source.lane];
      note_load_is_used(step.launch, taint.origin);
      if (taint.origin.cause != TaintCause::Speculation)
        step.frame.taints.set(instruction.results[0], lane, taint);
    }
    return {static_cast<std::uint32_t>(values_[source.lane]), source.in_range};
  }

  Answer poll(const Instruction& instruction, int lane, LaneMask members) const {
    if (mode_ == ExchangeMode::Reduce) {
      auto total = static_cast<std::uint32_t>(values_[lane]);
      for (const int other : lanes_of(members & ~lane_bit(lane)))
        total = instruction.combine(total, values_[other], 0);
      return {total};
    }
    if (mode_ == ExchangeMode::Elect)
      return {static_cast<std::uint32_t>(first_lane(members)), lane == first_lane(members)};
    const LaneMask votes = true_lanes_ & members;
    if (mode_ == ExchangeMode::Ballot) return {votes};
    if (mode_ == ExchangeMode::VoteAll) return {votes == members ? 1U : 0U};
    if (mode_ == ExchangeMode::VoteAny) return {votes != 0 ? 1U : 0U};
    if (mode_ == ExchangeMode::VoteUniform) return {votes == 0 || votes == members ? 1U : 0U};
    const LaneMask equal =
        members & lanes_where([&](int other) { return values_[other] == values_[lane]; });
    if (mode_ == ExchangeMode::MatchAny) return {equal};
    return {equal == members ? members : 0, equal == members};
  }

  const ExchangeMode mode_;
  LaneMask lanes_ = 0;
  LaneMask true_lanes_ = 0;
  PerLane<std::uint64_t> values_{};
  std::vector<Taint> taints_;  // by lane; empty while there are none
};

void converge(std::span<const Step> steps) {
  const Step& first = steps[0];
  LaneMask lanes = 0;
  for (const Step& step : steps) lanes |= step.pc() == first.pc() ? step.lanes : 0;
  if (lanes != kAllLanes)
    first.stop(Misuse{Misuse::Rule::WholeWarp, first_lane(lanes), lanes},
               LaunchEnd::IllegalInstruction);
  first.launch.observers.tell(&Observer::on_warp_sync, first.warp, kAllLanes);
}

// Tiles of one warp may run a __syncwarp together, each with a mask of its own.
void synchronise(const Step& step, LaneMask present) {
  const PerLane<std::uint32_t>& masks = step.frame[step.instruction.sources[0]]->lanes;
  for (LaneMask rest = step.lanes; rest != 0;) {
    const int lane = first_lane(rest);
    const LaneMask tile = (masks[lane] | lane_bit(lane)) & present;
    step.launch.observers.tell(&Observer::on_warp_sync, step.warp, tile);
    rest &= ~tile;
  }
}

}  // namespace

ShuffleSource shuffle_source(const Instruction& shuffle, const Frame& frame, int lane) {
  const ExchangeMode mode = shuffle.exchange;
  const auto step = static_cast<int>(frame[shuffle.sources[2]]->lanes[lane] % kWarpSize);
  // It holds the last lane of a segment, and above that the mask of the bits that pick a segment.
  const std::uint32_t control = frame[shuffle.sources[3]]->lanes[lane];
  const auto segment_bits = static_cast<int>((control >> 8) % kWarpSize);
  const int bound = (lane & segment_bits) | (static_cast<int>(control % kWarpSize) & ~segment_bits);
  int source = (lane & segment_bits) | (step & ~segment_bits);
  if (mode == ExchangeMode::ShuffleUp) source = lane - step;
  if (mode == ExchangeMode::ShuffleDown) source = lane + step;
  if (mode == ExchangeMode::ShuffleButterfly) source = lane ^ step;
  const bool in_range = mode == ExchangeMode::ShuffleUp ? source >= bound : source <= bound;
  return {in_range ? source : lane, in_range};
}

void finish_exchange(std::span<const Step> steps) {
  const Step& first = steps[0];
  if (first.instruction.exchange == ExchangeMode::Converge) return converge(steps);
  const ExchangeResults results(steps);
  if (first.instruction.exchange == ExchangeMode::Sync) return synchronise(first, results.lanes());
  for (const Step& step : steps) results.answer(step);
  first.launch.observers.tell(&Observer::on_exchange, first.warp, results.lanes());
}

}  // namespace warplab::sim
