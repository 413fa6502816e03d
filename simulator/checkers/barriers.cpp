// Reports threads that should meet, at a barrier or within a warp, and do not.
#include "simulator/checkers/findings/stuck_phases.h"
#include "simulator/checkers/registry.h"
#include "simulator/report/text.h"

namespace warplab::sim {
namespace {

constexpr std::string_view kMoveTheBarrier =
    "Guard the work, not the barrier: put __syncthreads() outside the `if` or loop that only some "
    "threads take.";

constexpr std::string_view kNameTheLanes =
    "Let every lane in the mask reach this line. Or name only those that do: take the mask with "
    "__ballot_sync(0xffffffff, condition) before the `if`.";

std::string_view exchange_name(const StepView& step) {
  const ExchangeMode mode = step.instruction.exchange;
  if (mode == ExchangeMode::Sync) return "__syncwarp";
  if (is_shuffle(mode)) return "shuffle";
  if (mode == ExchangeMode::Reduce) return "reduction";
  if (mode == ExchangeMode::Elect) return "election";
  return mode == ExchangeMode::MatchAny || mode == ExchangeMode::MatchAll ? "match" : "vote";
}

// A warp with exited lanes that read shared memory further down, without passing the barrier.
const Warp* find_early_reader(const Launch& launch, const Block& block, std::uint32_t barrier_pc) {
  const std::vector<Instruction>& code = launch.executable.code;
  const bool passed_it_before = block.last_barrier_pc != kNoInstruction &&
                                code[block.last_barrier_pc].spot == code[barrier_pc].spot;
  for (const Warp& warp : block.warps) {
    const bool has_read = (warp.shared_load_lanes & ~warp.live) != 0;
    if (has_read && !passed_it_before && warp.shared_load_pc > barrier_pc) return &warp;
  }
  return nullptr;
}

class BarrierChecker : public Observer {
 public:
  explicit BarrierChecker(const CheckContext& context)
      : launch_(context.launch), findings_(context.findings) {}

  Accesses accesses() const override { return Accesses::None; }

  void on_barrier_arrival(const StepView& step, int number) override {
    const BarrierState& barrier = step.warp.block->barriers[number];
    if (barrier.first_pc != step.pc()) check_same_barrier(step, barrier);
  }

  void on_barrier_release(const Block& block, int number) override {
    const BarrierState& barrier = block.barriers[number];
    if (barrier.expected == 0 && block.has_new_exits) report_exits_before(block, barrier);
  }

  void on_fault(const StepView& step, const Fault& fault) override {
    std::visit([&](const auto& what) { report(step, what); }, fault);
  }

  void on_abort(const Abort& why) override {
    if (const auto* stuck = std::get_if<StuckBarriers>(&why)) report_stuck(*stuck->block);
  }

 private:
  template <class Describe>
  void add_for_exchange(const StepView& step, std::uint64_t variant, int lane, Describe describe) {
    findings_.add({Kind::BarrierDivergence, step.pc(), variant}, [&](Finding& finding) {
      finding.where = step.where();
      finding.thread = step.thread(lane);
      finding.advice = kNameTheLanes;
      describe(finding);
    });
  }

  void report(const StepView&, const auto& /*other_fault*/) {}

  void check_same_barrier(const StepView& step, const BarrierState& barrier) {
    const Instruction& first = launch_.executable.code[barrier.first_pc];
    if (!first.aligned || !step.instruction.aligned || first.spot == step.instruction.spot) return;
    findings_.add({Kind::BarrierDivergence, barrier.first_pc, 0}, [&](Finding& finding) {
      finding.where = launch_.location_of(first);
      finding.thread = launch_.thread_at(step.warp.block->index, barrier.first_thread);
      finding.message = "the threads of a block wait at different barriers";
      finding.label = text(*finding.thread, " waits here");
      finding.related = {{step.where(), text("thread ", step.thread(first_lane(step.lanes)).thread,
                                             " waits here")}};
      finding.explanation =
          "Every thread of a block must reach the same __syncthreads(). Otherwise a GPU may hang, "
          "or let threads through before the others' work is done.";
      finding.advice = kMoveTheBarrier;
    });
  }

  void report_exits_before(const Block& block, const BarrierState& barrier) {
    if (launch_.kernel.from_library) return;
    const Warp* reader = find_early_reader(launch_, block, barrier.first_pc);
    const LaunchFindings::Key key{Kind::BarrierDivergence, barrier.first_pc,
                                  reader != nullptr ? 1U : 2U};
    findings_.add(key, [&](Finding& finding) {
      const Warp& absent =
          reader != nullptr ? *reader : *std::ranges::find_if(block.warps, [](const Warp& warp) {
            return warp.live != warp.present;
          });
      const LaneMask lanes =
          reader != nullptr ? absent.shared_load_lanes & ~absent.live : absent.last_to_exit;
      finding.where = launch_.location_of(barrier.first_pc);
      finding.thread = launch_.thread_at(absent, first_lane(lanes));
      finding.label = text("reached by ", barrier.threads, " of ", launch_.config.block.volume(),
                           " threads, but not by ", *finding.thread);
      finding.advice = kMoveTheBarrier;
      if (reader != nullptr) {
        finding.message = "some threads skip this barrier, and go on to read shared memory";
        finding.related = {{launch_.location_of(reader->shared_load_pc), "read without waiting"}};
        finding.explanation = "Those threads do not wait for the others' writes.";
        return;
      }
      finding.severity = Severity::Warning;
      finding.message = "some threads of the block exit without reaching this barrier";
      const SourceLocation exit = launch_.location_of(absent.exit_pc);
      if (exit != finding.where) finding.related = {{exit, "they leave here"}};
      finding.explanation =
          "Today's GPUs do not wait for threads that have exited. But whatever those threads "
          "should have put in shared memory is missing.";
    });
  }

  void report_stuck(const Block& block) {
    findings_.add({Kind::Deadlock}, [&](Finding& finding) {
      if (describe_stuck_phase(launch_, block, finding)) return;
      finding.message = "the threads of a block wait at barriers that can never open";
      for (const int number : lanes_of(block.open_barriers)) {
        const BarrierState& barrier = block.barriers[number];
        const RelatedPlace place{
            launch_.location_of(barrier.first_pc),
            text(number < kNamedBarriers ? text("barrier ", number) : "the warpgroup", " has ",
                 barrier.threads, " of the ",
                 barrier.expected != 0 ? barrier.expected : block.live_threads,
                 " threads that it waits for")};
        if (finding.thread) {
          finding.related.push_back(place);
          continue;
        }
        finding.thread = launch_.thread_at(block.index, barrier.first_thread);
        finding.where = place.where;
        finding.label = place.label;
      }
      finding.explanation = "Each group waits for threads that are waiting at another barrier.";
      finding.advice = "Make every thread pass the same barriers, in the same order.";
    });
  }

  void report(const StepView& step, const LaneOutsideMask& fault) {
    add_for_exchange(step, 3, fault.lane, [&](Finding& finding) {
      finding.message =
          text("a lane takes part in this ", exchange_name(step), " but is not in its mask");
      finding.label =
          text(*finding.thread, " is lane ", fault.lane, ", and the mask is ", hex(fault.mask));
      finding.explanation =
          "The mask must have a bit for every lane that runs this line. Otherwise the result is "
          "undefined.";
      finding.advice = "Pass 0xffffffff when the whole warp takes part.";
    });
  }

  void report(const StepView& step, const LanesNeverCome& fault) {
    const int missing = first_lane(fault.missing);
    add_for_exchange(step, 4, first_lane(step.lanes), [&](Finding& finding) {
      finding.message = text("this ", exchange_name(step), " waits for lanes that never reach it");
      finding.label =
          text("the mask ", hex(fault.mask), " names lane ", missing, ", which is elsewhere");
      for (const LaneGroup& group : step.warp.lane_groups) {
        if (!has_lane(group.lanes, missing)) continue;
        finding.related = {
            {launch_.location_of(group.pc - 1), text("lane ", missing, " waits here")}};
      }
      finding.explanation =
          "The lanes wait for each other in different places. A GPU may hang, or go on with wrong "
          "values.";
    });
  }

  void report(const StepView& step, const LanesExited& fault) {
    if (launch_.kernel.from_library) return;
    add_for_exchange(step, 5, first_lane(step.lanes), [&](Finding& finding) {
      finding.severity = Severity::Warning;
      finding.message = text("the mask of this ", exchange_name(step), " names lanes that skip it");
      finding.label = text("the mask ", hex(fault.mask), " names lane ", first_lane(fault.exited),
                           ", which goes past and exits");
      finding.explanation =
          "It works only because those lanes exit without meeting another barrier.";
    });
  }

  const Launch& launch_;
  LaunchFindings& findings_;
};

}  // namespace

std::unique_ptr<Observer> make_barrier_checker(const CheckContext& context) {
  return std::make_unique<BarrierChecker>(context);
}

}  // namespace warplab::sim
