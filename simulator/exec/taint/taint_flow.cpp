// Which bits of a result are tainted is found by experiment: the instruction is run with the
// tainted bits of its sources all clear, then all set.

#include "simulator/exec/taint/taint_flow.h"

#include "simulator/exec/state/step.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

constexpr std::size_t kMostResults = 4;
using WideSlot = std::array<Slot, 2>;
using ResultBits = std::array<PerLane<std::uint64_t>, kMostResults>;

std::array<WideSlot, kMostResults> run_with_taints_as(const Step& step, LaneMask lanes, bool set) {
  const Instruction& instruction = step.instruction;
  std::array<WideSlot, 5> sources;
  std::array<WideSlot, kMostResults> results{};
  LaneOperands operands = operands_of(step.frame, instruction, lanes);
  for (int i = 0; i < instruction.result_count; ++i) operands.results[i] = results[i].data();
  for (int i = 0; i < instruction.source_count; ++i) {
    const Register source = instruction.sources[i];
    const LaneMask tainted = step.frame.taints.lanes(source) & lanes;
    if (tainted == 0) continue;
    std::copy_n(step.frame[source], source.wide ? 2 : 1, sources[i].data());
    operands.sources[i] = sources[i].data();
    for (const int lane : lanes_of(tainted)) {
      const std::uint64_t value = step.frame.value(source, lane);
      const std::uint64_t bits = step.frame.taints.find(source, lane)->bits;
      set_lane(sources[i].data(), source.wide, lane, set ? value | bits : value & ~bits);
    }
  }
  instruction.compute.run(operands);
  return results;
}

class TaintFlow {
 public:
  explicit TaintFlow(const Step& step)
      : step_(step),
        instruction_(step.instruction),
        taints_(step.frame.taints),
        whole_(UINT64_MAX >> (64 - instruction_.compute.result_bits)) {}

  void run() {
    LaneMask tainted = 0;
    for (const Register& source : instruction_.source_list()) tainted |= taints_.lanes(source);
    tainted &= step_.lanes;
    for (const int lane : lanes_of(tainted)) trace(lane);
    if (undecided_ != 0) experiment();

    instruction_.compute.run(operands_of(step_.frame, instruction_, step_.lanes));
    taints_.clear_results(instruction_, step_.lanes);
    for (int i = 0; i < instruction_.result_count; ++i) {
      for (const int lane : lanes_of(tainted)) {
        const std::uint64_t bits = bits_[i][lane] & whole_;
        if (bits != 0) taints_.set(instruction_.results[i], lane, {bits, origins_[lane]});
      }
    }
  }

 private:
  bool is_dropped(int source, int lane) const {
    if (!instruction_.compute.selects || source == 2) return false;
    return (step_.frame.value(instruction_.sources[2], lane) != 0) != (source == 0);
  }

  // Picks the taint that the lane's results inherit. An unwritten value outranks a speculation.
  void trace(int lane) {
    const ComputeDetails& compute = instruction_.compute;
    const Taint* chosen = nullptr;
    std::uint64_t data_bits = 0;
    bool steers = false;
    for (int i = 0; i < instruction_.source_count; ++i) {
      const Taint* taint = taints_.find(instruction_.sources[i], lane);
      if (taint == nullptr || is_dropped(i, lane)) continue;
      const bool is_speculation = taint->origin.cause == TaintCause::Speculation;
      if (instruction_.surely_used) note_load_is_used(step_.launch, taint->origin);
      if (is_speculation && instruction_.surely_used) continue;
      if (!is_speculation) {
        data_bits |= taint->bits;
        steers |= compute.flow == Flow::Moves && i >= compute.data_sources;
      }
      chosen = chosen == nullptr ? taint : merge(chosen, taint);
    }

    std::uint64_t bits = 0;
    if (chosen != nullptr) {
      TaintOrigin& origin = origins_[lane] = chosen->origin;
      const bool computes = compute.flow != Flow::Moves || steers;
      origin.computed |= computes;
      if (computes && origin.pc == kNoInstruction) origin.pc = step_.pc();
      if (data_bits == 0 || steers || (compute.flow == Flow::Computes && (data_bits & 1) != 0)) {
        bits = whole_;
      } else if (compute.flow == Flow::Bitwise || compute.selects) {
        bits = data_bits;
      } else {
        undecided_ |= lane_bit(lane);
      }
    }
    for (int i = 0; i < instruction_.result_count; ++i) bits_[i][lane] = bits;
  }

  const Taint* merge(const Taint* kept, const Taint* lost) const {
    if (kept->origin.cause == TaintCause::Speculation) std::swap(kept, lost);
    note_loads_are_merged(step_.launch, kept->origin, lost->origin);
    return kept;
  }

  void experiment() {
    const auto low = run_with_taints_as(step_, undecided_, false);
    const auto high = run_with_taints_as(step_, undecided_, true);
    for (int i = 0; i < instruction_.result_count; ++i) {
      const bool wide = instruction_.results[i].wide;
      for (const int lane : lanes_of(undecided_)) {
        const std::uint64_t changed =
            lane_value(low[i].data(), wide, lane) ^ lane_value(high[i].data(), wide, lane);
        bits_[i][lane] =
            changed != 0 && instruction_.compute.flow != Flow::Moves ? whole_ : changed;
      }
    }
  }

  const Step& step_;
  const Instruction& instruction_;
  Taints& taints_;
  const std::uint64_t whole_;
  LaneMask undecided_ = 0;
  ResultBits bits_;
  PerLane<TaintOrigin> origins_;
};

}  // namespace

void compute_with_taints(const Step& step) { TaintFlow(step).run(); }

}  // namespace warplab::sim
