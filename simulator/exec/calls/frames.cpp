#include "simulator/exec/calls/frames.h"

#include "simulator/exec/calls/builtins.h"
#include "simulator/exec/state/step.h"
#include "simulator/exec/taint/taint_uses.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {
namespace {

constexpr std::uint32_t kMaxCallDepth = 1 << 14;
constexpr std::uint32_t kLeastFrameBytes = 8;  // the return address

// The value of a special register that differs from lane to lane, or nothing for the others.
std::optional<std::uint32_t> lane_special(Special special, int lane) {
  const LaneMask below = lane_bit(lane) - 1;
  switch (special) {
    case Special::Lane:
      return lane;
    case Special::LaneMaskEqual:
      return lane_bit(lane);
    case Special::LaneMaskBelow:
      return below;
    case Special::LaneMaskUpTo:
      return below | lane_bit(lane);
    case Special::LaneMaskAbove:
      return ~(below | lane_bit(lane));
    case Special::LaneMaskFrom:
      return ~below;
    default:
      return std::nullopt;
  }
}

std::uint64_t warp_special(const Launch& launch, const Warp& warp, const Frame& frame,
                           Special special) {
  const LaunchConfig& config = launch.config;
  const auto axis_after = [&](Special x) {
    return static_cast<int>(special) - static_cast<int>(x);
  };
  switch (special) {
    case Special::BlockX:
      return warp.block->position.x;
    case Special::BlockY:
      return warp.block->position.y;
    case Special::BlockZ:
      return warp.block->position.z;
    case Special::BlockDimX:
      return config.block.x;
    case Special::BlockDimY:
      return config.block.y;
    case Special::BlockDimZ:
      return config.block.z;
    case Special::GridDimX:
      return config.grid.x;
    case Special::GridDimY:
      return config.grid.y;
    case Special::GridDimZ:
      return config.grid.z;
    case Special::Warp:
      return warp.number;
    case Special::Multiprocessor:
      return warp.block->index % launch.options.model.multiprocessors;
    case Special::DynamicSharedBytes:
      return config.dynamic_shared_bytes;
    case Special::TotalSharedBytes:
      return launch.shared_bytes();
    case Special::ClusterX:
    case Special::ClusterY:
    case Special::ClusterZ:
      return warp.block->cluster->position[axis_after(Special::ClusterX)];
    case Special::ClustersX:
    case Special::ClustersY:
    case Special::ClustersZ:
      return config.clusters()[axis_after(Special::ClustersX)];
    case Special::InClusterX:
    case Special::InClusterY:
    case Special::InClusterZ:
      return config.cluster_shape().position_of(warp.block->rank)[axis_after(Special::InClusterX)];
    case Special::ClusterDimX:
    case Special::ClusterDimY:
    case Special::ClusterDimZ:
      return config.cluster_shape()[axis_after(Special::ClusterDimX)];
    case Special::RankInCluster:
      return warp.block->rank;
    case Special::ClusterBlocks:
      return config.cluster_shape().volume();
    case Special::HasCluster:
      return config.cluster ? 1 : 0;
    case Special::GridWorkspaceHigh:
      return launch.grid_workspace >> 32;
    case Special::GridWorkspaceLow:
      return launch.grid_workspace;
    default:
      return frame_address(frame.stack_offset);
  }
}

void set_specials(const Launch& launch, const Warp& warp, Frame& frame) {
  for (const auto& [special, holder] : frame.routine->specials) {
    Slot* slot = frame[holder];
    if (special == Special::ThreadX) {
      *slot = warp.thread_x;
    } else if (special == Special::ThreadY) {
      *slot = warp.thread_y;
    } else if (special == Special::ThreadZ) {
      *slot = warp.thread_z;
    } else if (lane_special(special, 0)) {
      for (int lane = 0; lane < kWarpSize; ++lane) slot->lanes[lane] = *lane_special(special, lane);
    } else {
      broadcast(slot, holder.wide, warp_special(launch, warp, frame, special));
    }
  }
}

// The frame's place in the chain of calls is already set.
LaneGroup open(Launch& launch, Warp& warp, Frame& frame, const Routine& routine, LaneMask lanes) {
  frame.routine = &routine;
  frame.lanes = lanes;
  if (frame.slots.size() < routine.slots) frame.slots.resize(routine.slots);
  frame.banks = {frame.slots.data(), launch.constants.data()};
  set_specials(launch, warp, frame);
  warp.stack.open_frame(lanes, frame.stack_offset, routine.frame_bytes);

  frame.taints.reset(routine.slots);
  for (const Register& variable : routine.maybe_unwritten) {
    for (const int lane : lanes_of(lanes)) {
      frame.taints.set(variable, lane,
                       {UINT64_MAX, {.thread = warp.thread(lane), .block = warp.block->index}});
    }
  }
  return {&frame, routine.entry, lanes};
}

void copy_values(LocalStack& stack, LaneMask lanes, const Frame& to,
                 std::span<const Extent> targets, const Frame& from,
                 std::span<const Extent> sources) {
  for (std::size_t i = 0; i < std::min(targets.size(), sources.size()); ++i) {
    for (const int lane : lanes_of(lanes)) {
      stack.copy(lane, to.stack_offset + targets[i].offset, from.stack_offset + sources[i].offset,
                 std::min(targets[i].size, sources[i].size));
    }
  }
}

// The driver makes room for every call but those that recur, whose depth it cannot know.
std::uint64_t recursion_bytes_for(const Step& call, const Routine& routine) {
  const Frame* frame = &call.frame;
  while (frame != nullptr && frame->routine != &routine) frame = frame->caller;
  if (frame == nullptr) return call.frame.recursion_bytes;
  const auto& frames = call.launch.options.frame_bytes;
  const auto known = frames.find(routine.symbol);
  return call.frame.recursion_bytes +
         std::max(kLeastFrameBytes, known != frames.end() ? known->second : 0);
}

void enter(const Step& step, const Routine& routine) {
  Warp& warp = step.warp;
  const std::uint32_t stack_offset = step.frame.stack_offset + step.frame.routine->frame_bytes;
  const std::uint64_t recursion_bytes = recursion_bytes_for(step, routine);
  if (recursion_bytes > step.launch.options.stack_bytes)
    step.stop(StackOverflow{}, LaunchEnd::Trapped);
  if (step.frame.depth == kMaxCallDepth || stack_offset + routine.frame_bytes >= kMaxStackBytes) {
    step.refuse("calls that nest this deep");
  }
  if (warp.spare_frames.empty()) {
    warp.spare_frames.push_back(warp.frames.emplace_back(std::make_unique<Frame>()).get());
  }
  Frame& frame = *warp.spare_frames.back();
  warp.spare_frames.pop_back();
  frame.caller = &step.frame;
  frame.call_pc = step.pc();
  frame.depth = step.frame.depth + 1;
  frame.stack_offset = stack_offset;
  frame.recursion_bytes = recursion_bytes;
  warp.lane_groups.push_back(open(step.launch, warp, frame, routine, step.lanes));
  copy_values(warp.stack, step.lanes, frame, routine.parameters, step.frame,
              step.launch.executable.call_sites[step.instruction.target].arguments);
}

}  // namespace

LaneGroup enter_kernel(Launch& launch, Warp& warp) {
  if (warp.frames.empty()) warp.frames.push_back(std::make_unique<Frame>());
  warp.spare_frames.clear();
  for (std::size_t i = 1; i < warp.frames.size(); ++i)
    warp.spare_frames.push_back(warp.frames[i].get());
  return open(launch, warp, *warp.frames[0], launch.executable.routines[0], warp.present);
}

LaneMask call(const Step& step) {
  const Executable& executable = step.launch.executable;
  const Register function = step.instruction.sources[0];
  depend_on(step, function, ValueUse::Address);
  LaneMask entered = 0;
  for (LaneMask pending = step.lanes; pending != 0;) {
    const Address address = step.frame.value(function, first_lane(pending));
    Step group{step.launch, step.warp, step.frame, step.instruction, 0};
    for (const int lane : lanes_of(pending)) {
      if (step.frame.value(function, lane) == address) group.lanes |= lane_bit(lane);
    }
    pending &= ~group.lanes;

    const auto found = executable.routine_at.find(address);
    if (found == executable.routine_at.end() || found->second == 0)
      group.stop(WildCall{}, LaunchEnd::IllegalAddress);
    const Routine& routine = executable.routines[found->second];
    if (routine.builtin != Builtin::None) {
      call_builtin(group, routine);
    } else {
      enter(group, routine);
      entered |= group.lanes;
    }
  }
  return entered;
}

void return_from(const Step& step) {
  Frame& frame = step.frame;
  const Executable& executable = step.launch.executable;
  const CallSite& site = executable.call_sites[executable.code[frame.call_pc].target];
  copy_values(step.warp.stack, step.lanes, *frame.caller, site.returns, frame,
              frame.routine->returns);
  step.warp.lane_groups.push_back({frame.caller, frame.call_pc + 1, step.lanes});
  frame.lanes &= ~step.lanes;
  if (frame.lanes == 0) step.warp.spare_frames.push_back(&frame);
}

}  // namespace warplab::sim
