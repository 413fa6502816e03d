// Control moves only forward but at a loop's end (see decode/block_order.cpp). So running the
// hindmost group first, and joining groups that meet, brings lanes together as soon as they can
// be.

#include "simulator/exec/interpreter.h"

#include <bit>
#include <utility>

#include "simulator/device/lane_math.h"
#include "simulator/exec/access/tile_run.h"
#include "simulator/exec/access/transfer.h"
#include "simulator/exec/calls/frames.h"
#include "simulator/exec/rare_actions.h"
#include "simulator/exec/skipping.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/sync/barrier.h"
#include "simulator/exec/sync/exchange.h"
#include "simulator/exec/taint/taint_flow.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

constexpr std::uint32_t kTurnsBeforeYielding = 1024;
constexpr LaneMask kEvenLanes = 0x55555555;

// So that a kernel that waits for the clock does not take a step for every cycle.
constexpr std::uint64_t kCyclesPerClockRead = 1000;

bool is_behind(const LaneGroup& a, const LaneGroup& b) {
  return a.frame->depth != b.frame->depth ? a.frame->depth > b.frame->depth : a.pc < b.pc;
}

class Interpreter {
 public:
  Interpreter(Launch& launch, Warp& warp)
      : launch_(launch), warp_(warp), code_(launch.executable.code.data()) {
    take_hindmost_group();
    run_begin_ = pc_;
  }

  template <bool kIsStepped>
  Pause run() {
    InstructionCount* const counts = launch_.counts.data();
    InstructionCount* const run_counts = launch_.run_counts.data();
    const StraightRun* const runs = launch_.executable.runs.data();
    std::uint64_t steps = 0;
    while (pc_ < meet_pc_) {
      if (const StraightRun& run = runs[pc_];
          !kIsStepped && run.length != 0 && !frame_->taints.any()) {
        InstructionCount& count = run_counts[pc_];
        ++count.warps;
        count.lanes += std::popcount(lanes_);
        steps += run.length;
        pc_ += run.length;
        run_straight(run);
        if (pc_ >= meet_pc_) break;
      }
      const Instruction& instruction = code_[pc_];
      if (!kIsStepped && instruction.action == Action::Branch && branches_together(instruction)) {
        ++steps;
        continue;
      }
      if (!kIsStepped && instruction.memory.tile_run >= 0 && runs_tile(instruction)) continue;
      if (instruction.action != Action::Compute && is_preempted(instruction)) break;
      const LaneMask lanes = instruction.guarded ? lanes_passing_guard(instruction) : lanes_;
      InstructionCount& count = counts[pc_];
      ++count.warps;
      count.lanes += std::popcount(instruction.action == Action::Branch ? lanes_ : lanes);
      ++steps;
      if constexpr (kIsStepped)
        launch_.observers.tell_step(step_of(instruction, lanes).view(), lanes_);
      if (instruction.action == Action::Compute) {
        compute(instruction, lanes);
        ++pc_;
      } else {
        launch_.steps += std::exchange(steps, 0);
        carry_out(step_of(instruction, lanes));
      }
      if constexpr (kIsStepped)
        launch_.observers.tell_step_done(step_of(instruction, lanes).view());
    }
    launch_.steps += steps;
    end_run(pc_);
    if (lanes_ != 0) warp_.lane_groups.push_back({frame_, pc_, lanes_});
    return pause_;
  }

 private:
  Step step_of(const Instruction& instruction, LaneMask lanes) const {
    return {launch_, warp_, *frame_, instruction, lanes};
  }

  void take_hindmost_group() {
    std::vector<LaneGroup>& groups = warp_.lane_groups;
    if (groups.size() == 1) {
      frame_ = groups[0].frame;
      pc_ = groups[0].pc;
      lanes_ = groups[0].lanes;
      return groups.clear();
    }
    const LaneGroup* best = nullptr;
    for (const LaneGroup& group : groups) {
      if (group.wait != Wait::Ready) continue;
      if (best == nullptr || is_behind(group, *best)) best = &group;
    }
    frame_ = best->frame;
    pc_ = best->pc;
    std::erase_if(groups, [&](const LaneGroup& group) {
      if (group.wait != Wait::Ready || group.frame != frame_) return false;
      if (group.pc != pc_) meet_pc_ = std::min(meet_pc_, group.pc);
      if (group.pc == pc_) lanes_ |= group.lanes;
      return group.pc == pc_;
    });
  }

  // Lanes give way at most once before each access that is meant to meet other threads'.
  bool is_preempted(const Instruction& instruction) {
    if (!instruction.memory.synchronises || !launch_.run_order.may_preempt()) return false;
    // Cooperative groups counts on a warp's other lanes to wait while one of them opens a barrier.
    if (instruction.in_library && instruction.memory.releases && instruction.memory.block_scoped &&
        instruction.action == Action::Atomic && lanes_ != warp_.live)
      return false;
    if ((warp_.preempted & lanes_) != 0 || !launch_.run_order.preempts()) {
      warp_.preempted &= ~lanes_;
      return false;
    }
    warp_.preempted |= lanes_;
    warp_.lane_groups.push_back({frame_, pc_, std::exchange(lanes_, 0), Wait::Preempted});
    return true;
  }

  LaneMask lanes_passing_guard(const Instruction& instruction) {
    depend_on(step_of(instruction, lanes_), instruction.guard, ValueUse::Branch);
    return lanes_where_guard_holds(instruction);
  }

  LaneMask lanes_where_guard_holds(const Instruction& instruction) const {
    const LaneMask holds = nonzero_lanes((*frame_)[instruction.guard]->lanes);
    return lanes_ & (instruction.guard_negated ? ~holds : holds);
  }

  void run_straight(const StraightRun& run) const {
    const Frame& frame = *frame_;
    const PlainOperation* const operations = launch_.executable.plain_operations.data();
    LaneOperands operands;  // NOLINT(cppcoreguidelines-pro-type-member-init): the hottest path
    operands.active = lanes_;
    for (const PlainOperation& operation :
         std::span(operations + run.first, operations + run.last)) {
      frame.perform(operation, operands);
    }
  }

  // Nearly every branch is this one, and needs no `Step`.
  bool branches_together(const Instruction& branch) {
    if (frame_->taints.any()) return false;
    const LaneMask taken = branch.guarded ? lanes_where_guard_holds(branch) : lanes_;
    if (taken != lanes_ && taken != 0) return false;
    const std::uint32_t to = taken != 0 ? branch.target : branch.otherwise;
    if (is_plain_exit(to)) return false;
    launch_.counts[pc_] += {1, static_cast<std::uint64_t>(std::popcount(lanes_))};
    jump(pc_, to);
    return true;
  }

  bool runs_tile(const Instruction& load) {
    const TileRun& run = launch_.executable.tile_runs[load.memory.tile_run];
    if (!try_tile_run(step_of(load, lanes_), run)) return false;
    launch_.tile_counts[load.memory.tile_run] += {1, kWarpSize};
    launch_.steps += run.length;
    pc_ += run.length;
    return true;
  }

  void compute(const Instruction& instruction, LaneMask lanes) {
    if (instruction.compute.divides) step_of(instruction, lanes).tell(&Observer::on_division);
    if (frame_->taints.any() && involves_taints(frame_->taints, instruction, lanes)) {
      return compute_with_taints(step_of(instruction, lanes));
    }
    instruction.compute.run(operands_of(*frame_, instruction, lanes));
  }

  void carry_out(const Step& step) {
    const Instruction& instruction = step.instruction;
    if (instruction.action == Action::Branch) return branch(step);
    ++pc_;
    if (step.lanes == 0) return;
    if (instruction.action == Action::Load) return access_memory(step);
    switch (instruction.action) {
      case Action::Store:
      case Action::Atomic:
        return access_memory(step);
      case Action::Fence:
        return step.tell(&Observer::on_fence);
      case Action::IndexedBranch:
        return branch_by_index(step);
      case Action::LoopEnd:
        return end_turn(step);
      case Action::Call:
        if (const LaneMask entered = call(step)) hand_over(entered);
        return;
      case Action::Return:
        hand_over(step.lanes);
        return return_from(step);
      case Action::Exit:
        return exit_lanes(step.lanes, pc_ - 1);
      case Action::Barrier:
        if (instruction.barrier != BarrierMode::Arrive) hand_over(step.lanes);
        meet_pc_ = 0;
        return arrive_at_barrier(step);
      case Action::Exchange:
        if (!exchange(step)) hand_over(step.lanes);
        return;
      case Action::ActiveMask:
        return report_active_lanes(step);
      case Action::ReadClock:
        return set_result(step, launch_.steps + (launch_.clock += kCyclesPerClockRead));
      case Action::Sleep:
        launch_.clock += step.frame.value(instruction.sources[0], first_lane(step.lanes));
        return;
      case Action::Trap:
        step.stop(Trap{}, LaunchEnd::Trapped);
      default:
        if (const LaneMask waiting = carry_out_rare_action(step)) hand_over(waiting);
    }
  }

  // Lanes that a branch has parted from the rest of their warp need not stay together either.
  void report_active_lanes(const Step& step) {
    launch_.asked_for_active_lanes |= step.lanes != warp_.present;
    if (step.lanes == warp_.present || !launch_.run_order.parts_lanes()) {
      return set_result(step, step.lanes);
    }
    for (const LaneMask group : {step.lanes & kEvenLanes, step.lanes & ~kEvenLanes}) {
      set_result(step_of(step.instruction, group), group);
    }
  }

  static void set_result(const Step& step, std::uint64_t value) {
    const Register result = step.instruction.results[0];
    for (const int lane : lanes_of(step.lanes)) {
      set_lane(step.frame[result], result.wide, lane, value);
    }
    step.frame.taints.clear(result, step.lanes);
  }

  // These lanes now have a group of their own, so the order of groups must be settled afresh.
  void hand_over(LaneMask lanes) {
    lanes_ &= ~lanes;
    meet_pc_ = 0;
  }

  void branch(const Step& step) {
    const Instruction& instruction = step.instruction;
    const LaneMask others = lanes_ & ~step.lanes;
    if (others == 0 || step.lanes == 0) {
      const std::uint32_t from = pc_;
      jump(from, others == 0 ? instruction.target : instruction.otherwise);
      if (is_plain_exit(pc_)) exit_lanes(lanes_, from);
      return;
    }
    step.tell(&Observer::on_divergence, others);
    const bool target_first = instruction.target < instruction.otherwise;
    send(target_first ? others : step.lanes, std::max(instruction.target, instruction.otherwise));
    jump(pc_, std::min(instruction.target, instruction.otherwise));
  }

  void jump(std::uint32_t from, std::uint32_t to) {
    end_run(from + 1);
    run_begin_ = pc_ = to;
  }

  void end_run(std::uint32_t end) {
    if (is_followed_ && run_begin_ < end)
      launch_.observers.tell(&Observer::on_run, warp_, run_begin_, end);
  }

  void branch_by_index(const Step& step) {
    const Instruction& instruction = step.instruction;
    const std::vector<std::uint32_t>& table = launch_.executable.branch_tables[instruction.target];
    depend_on(step, instruction.sources[0], ValueUse::Branch);
    const PerLane<std::uint32_t>& indices = step.frame[instruction.sources[0]]->lanes;
    const LaneMask like_first = lanes_ & lanes_equal_to(indices, indices[first_lane(lanes_)]);
    if (like_first != lanes_) step.tell(&Observer::on_divergence, lanes_ & ~like_first);
    while (lanes_ != 0) {
      const std::uint32_t index = indices[first_lane(lanes_)];
      if (index >= table.size()) step.stop(Trap{}, LaunchEnd::Trapped);
      send(lanes_ & lanes_equal_to(indices, index), table[index]);
    }
    meet_pc_ = 0;
  }

  bool is_plain_exit(std::uint32_t pc) const {
    return code_[pc].action == Action::Exit && !code_[pc].guarded;
  }

  // Lanes with nothing left to do exit at once, so that no barrier or exchange waits for them.
  void send(LaneMask lanes, std::uint32_t pc) {
    if (is_plain_exit(pc)) return exit_lanes(lanes, pc_);
    lanes_ &= ~lanes;
    warp_.lane_groups.push_back({frame_, pc, lanes});
    meet_pc_ = std::min(meet_pc_, pc);
  }

  void exit_lanes(LaneMask lanes, std::uint32_t from_pc) {
    hand_over(lanes);
    warp_.live &= ~lanes;
    warp_.exit_pc = from_pc;
    warp_.last_to_exit = lanes;
    warp_.block->live_threads -= std::popcount(lanes);
    warp_.block->has_new_exits = true;
    if (!warp_.lane_groups.empty()) resume_exchanges_after_exit(launch_, warp_, lanes);
    if (warp_.block->open_barriers != 0) release_barriers_after_exit(launch_, *warp_.block);
  }

  void end_turn(const Step& step) {
    const Instruction& loop = step.instruction;
    jump(pc_ - 1, loop.target);
    if (launch_.config.sampling && loop.counted_loop >= 0) {
      skip_turns_if_long(step, warp_.steps + launch_.steps - steps_at_start_);
    }
    if (launch_.steps >= launch_.pause_at) meet_pc_ = 0;
    Polling& polling = warp_.polling;
    if (!loop.polls || polling.seen == 0) return;

    const std::uint64_t seen = mix(mix(std::exchange(polling.seen, 0), launch_.changes), lanes_);
    const bool in_vain = seen == std::exchange(polling.seen_before, seen);
    const bool restless = ++polling.turns == kTurnsBeforeYielding;
    if (!in_vain && !restless) return;
    if (!in_vain) pause_ = Pause::Restless;
    polling.turns = 0;
    warp_.lane_groups.push_back({frame_, pc_, lanes_, Wait::Yielded});
    hand_over(lanes_);
  }

  Launch& launch_;
  Warp& warp_;
  const Instruction* const code_;
  const bool is_followed_ = warp_.block->is_followed;
  const std::uint64_t steps_at_start_ = launch_.steps;
  Frame* frame_ = nullptr;
  std::uint32_t pc_ = 0;
  std::uint32_t run_begin_ = 0;  // where the latest jump led
  LaneMask lanes_ = 0;
  std::uint32_t meet_pc_ = UINT32_MAX;  // the run ends on reaching this; 0 ends it at once
  Pause pause_ = Pause::Ordinary;
};

Pause interpret(Launch& launch, Warp& warp) { return Interpreter(launch, warp).run<false>(); }

}  // namespace

Pause run_warp(Launch& launch, Warp& warp) {
  static const auto kInterpret = vectorised<interpret>();
  return warp.block->is_stepped ? Interpreter(launch, warp).run<true>() : kInterpret(launch, warp);
}

}  // namespace warplab::sim
