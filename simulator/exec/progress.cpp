#include "simulator/exec/progress.h"

#include <utility>

#include "simulator/exec/state/loops.h"
#include "simulator/exec/state/step.h"

namespace warplab::sim {

bool ProgressWatch::advances(const Block& block) {
  const auto before = std::exchange(live_threads_, {{block.index, block.live_threads}});
  bool has_advanced = before && before->first == block.index && before->second > block.live_threads;
  steps_needed_.reset();
  for (const Warp& warp : block.warps) {
    for (const LaneGroup& group : warp.lane_groups) {
      Loop from{block.index, warp.thread(first_lane(group.lanes)), group.pc};
      for (const Frame* frame = group.frame; frame != nullptr; frame = frame->caller) {
        has_advanced |= any_loop_advances(*frame, from);
        from.pc = frame->call_pc;
      }
    }
  }
  return has_advanced;
}

bool ProgressWatch::any_loop_advances(const Frame& frame, Loop from) {
  const std::vector<Instruction>& code = launch_.executable.code;
  const auto lane = static_cast<int>(from.thread % kWarpSize);
  bool has_advanced = false;
  for (Loop loop = from; loop.pc < code.size(); ++loop.pc) {
    const Instruction& end = code[loop.pc];
    if (!end.has_bound || end.target > from.pc) continue;
    has_advanced |= advances(loop, distance_to_bound(end, frame, lane));
  }
  return has_advanced;
}

bool ProgressWatch::advances(Loop loop, std::uint64_t distance) {
  const Sample now{distance, launch_.steps};
  Sample& nearest = nearest_.try_emplace(loop, now).first->second;
  if (distance >= nearest.distance) return false;
  const Sample before = std::exchange(nearest, now);
  const double needed =
      now.steps + 1.0 * distance * (now.steps - before.steps) / (before.distance - distance);
  if (needed <= launch_.options.max_steps) return true;
  steps_needed_ = needed;
  return false;
}

}  // namespace warplab::sim
