#include "simulator/exec/sync/barrier.h"

#include "simulator/device/lane_math.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/taint/taint_uses.h"

namespace warplab::sim {
namespace {

// A barrier with a thread count counts whole warps.
bool is_complete(const Block& block, const BarrierState& barrier) {
  if (barrier.expected == 0) return barrier.threads >= block.live_threads;
  std::uint32_t counted = 0;
  bool awaits_any = false;
  for (const Warp& warp : block.warps) {
    const bool is_missing = (warp.live & ~barrier.arrived[warp.number]) != 0;
    awaits_any |= is_missing;
    counted += barrier.arrived[warp.number] != 0 && !is_missing ? kWarpSize : 0;
  }
  return counted >= barrier.expected || !awaits_any;
}

void give_result(const Instruction& instruction, const LaneGroup& group,
                 const BarrierState& barrier) {
  std::uint32_t value = barrier.true_predicates;
  if (instruction.barrier == BarrierMode::All) value = value == barrier.threads ? 1 : 0;
  if (instruction.barrier == BarrierMode::Any) value = value != 0 ? 1 : 0;
  const Register result = instruction.results[0];
  for (const int lane : lanes_of(group.lanes)) set_lane((*group.frame)[result], false, lane, value);
  group.frame->taints.clear(result, group.lanes);
}

void release(Launch& launch, Block& block, int number) {
  BarrierState& barrier = block.barriers[number];
  const bool is_whole_block = block.all_wait_at(number);
  launch.observers.tell(&Observer::on_barrier_release, block, number);
  for (Warp& warp : block.warps) {
    for (LaneGroup& group : warp.lane_groups) {
      if (group.wait != Wait::AtBarrier || (group.lanes & barrier.waiting[warp.number]) == 0)
        continue;
      group.wait = Wait::Ready;
      const Instruction& instruction = launch.executable.code[group.pc - 1];
      if (instruction.result_count != 0) give_result(instruction, group, barrier);
    }
    if (is_whole_block) warp.shared_load_lanes = 0;
  }
  if (is_whole_block) {
    block.last_barrier_pc = barrier.first_pc;
    block.has_new_exits = false;
  }
  barrier = {};
  block.open_barriers &= ~(1U << number);
}

}  // namespace

void arrive_at_barrier(const Step& step) {
  const Instruction& instruction = step.instruction;
  if (step.frame.taints.any()) {
    for (const Register& source : instruction.source_list())
      depend_on(step, source, ValueUse::Collective);
  }

  Block& block = *step.warp.block;
  const int lane = first_lane(step.lanes);
  const auto given = static_cast<std::uint32_t>(step.frame.value(instruction.sources[0], lane));
  const auto number =
      static_cast<int>(instruction.counted ? given % kNamedBarriers : given % kBarriers);
  BarrierState& barrier = block.barriers[number];
  if (barrier.threads == 0) {
    barrier.expected = step.frame.value(instruction.sources[1], lane);
    barrier.first_pc = step.pc();
    barrier.first_thread = step.warp.thread(lane);
    block.open_barriers |= 1U << number;
  }

  if (barrier.expected != 0 || barrier.first_pc != step.pc())
    step.tell(&Observer::on_barrier_arrival, number);
  barrier.arrived[step.warp.number] |= step.lanes;
  barrier.threads += std::popcount(step.lanes);
  if (instruction.result_count != 0) {
    barrier.true_predicates +=
        std::popcount(step.lanes & nonzero_lanes(step.frame[instruction.sources[2]]->lanes));
  }
  if (instruction.barrier == BarrierMode::Arrive) {
    barrier.all_wait = false;
  } else {
    barrier.waiting[step.warp.number] |= step.lanes;
    step.warp.lane_groups.push_back({&step.frame, step.pc() + 1, step.lanes, Wait::AtBarrier});
  }
  if (is_complete(block, barrier)) release(step.launch, block, number);
}

void release_barriers_after_exit(Launch& launch, Block& block) {
  for (const int number : lanes_of(block.open_barriers)) {
    if (is_complete(block, block.barriers[number])) release(launch, block, number);
  }
}

}  // namespace warplab::sim
