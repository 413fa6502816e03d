// The state of one kernel launch while it runs.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "simulator/decode/kernel.h"
#include "simulator/exec/events/observers.h"
#include "simulator/exec/state/access_sites.h"
#include "simulator/exec/state/block.h"
#include "simulator/exec/state/launch_config.h"
#include "simulator/exec/state/load_uses.h"
#include "simulator/exec/state/options.h"
#include "simulator/exec/state/run_order.h"
#include "simulator/exec/state/share.h"
#include "simulator/exec/state/taint_sources.h"
#include "simulator/memory/memory.h"

namespace warplab::sim {

struct Step;

// Thrown to end a kernel early, once the observers have been told why.
struct KernelStopped {
  LaunchEnd end;
};

// Replaces loaded values, for a run that tries out what else a load could have seen.
class LoadOverride {
 public:
  virtual ~LoadOverride() = default;
  virtual void after_load(const Step& step, const WarpAccess& access) = 0;
};

// How often one instruction has run.
struct InstructionCount {
  std::uint64_t warps = 0;
  std::uint64_t lanes = 0;

  void operator+=(const InstructionCount& more) {
    warps += more.warps;
    lanes += more.lanes;
  }
};

struct LaunchSetting {
  const Kernel& kernel;
  const Executable& executable;
  const LaunchConfig& config;
  const DeviceOptions& options;
  Memory& memory;
  const Textures& textures;
  TaintSources& taint_sources;
  std::span<const std::byte> arguments;
};

class Launch {
 public:
  explicit Launch(const LaunchSetting& setting);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  std::uint32_t pc_of(const Instruction& instruction) const {
    return &instruction - executable.code.data();
  }
  SourceLocation location_of(const Instruction& instruction) const;
  SourceLocation location_of(std::uint32_t pc) const { return location_of(executable.code[pc]); }
  ThreadPosition thread_at(std::uint64_t block, std::uint32_t thread) const {
    return {config.grid.position_of(block), config.block.position_of(thread)};
  }
  ThreadPosition thread_at(const Warp& warp, int lane) const {
    return thread_at(warp.block->index, warp.thread(lane));
  }

  // Whether blocks or turns have been left out. Ask when it has ended.
  bool was_sampled() const {
    return config.sampling && (blocks_started < config.grid.volume() || !skipped_turns.empty());
  }

  // Adds the totals of a share that has ended.
  void join(Launch& share);

  // One of a block's arrays; the dynamic one has this launch's size.
  Extent shared_array(std::uint32_t number) const;
  std::uint32_t shared_bytes() const {
    return executable.shared_arrays[0].offset + config.dynamic_shared_bytes;
  }

  const Kernel& kernel;
  const Executable& executable;
  const LaunchConfig& config;
  const DeviceOptions& options;
  Memory& memory;
  const Textures& textures;
  TaintSources& taint_sources;
  const std::span<const std::byte> arguments;

  // Set these before it runs.
  Observers observers;
  LoadOverride* load_override = nullptr;
  BlockSharing* sharing = nullptr;
  Share* share = nullptr;  // if this is one

  std::vector<Slot> constants;
  Address grid_workspace = 0;
  AccessSites sites;
  RunOrder run_order;
  LoadUses load_uses;

  // The state in memory of tainted values, by their origin's pc, cause and `computed`.
  std::map<std::tuple<std::uint32_t, TaintCause, bool>, ByteState> taint_states;

  std::vector<InstructionCount> counts;  // by pc
  // Until the launch has ended: by the first pc of a straight run, and by tile run.
  std::vector<InstructionCount> run_counts, tile_counts;
  std::vector<TurnPlan> turn_plans;                      // by counted loop
  std::map<std::uint32_t, std::uint64_t> skipped_turns;  // by the pc of their LoopEnd
  std::uint64_t blocks_started = 0;
  std::uint64_t steps = 0;
  std::uint64_t span = 0;      // the most steps of any one warp
  std::uint64_t pause_at = 0;  // a warp returns to the scheduler once `steps` has passed this
  std::uint64_t changes = 0;   // to shared or global memory
  std::uint64_t clock = 0;     // cycles beyond one for each step
  bool asked_for_active_lanes = false;  // in a part of a warp

  std::vector<NestedWork> nested;
  std::map<Address, NestedWork> unlaunched;  // by the buffer for their arguments
  std::uint64_t handles_made = 0;            // streams and events

  std::string output;
  std::string error_output;

 private:
  void bind_arguments();

  mutable std::optional<SourceLocation> site_;  // slow to find, so it is kept
};

}  // namespace warplab::sim
