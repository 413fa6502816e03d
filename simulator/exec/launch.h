// One kernel launch under way: what the executor's parts and the checkers share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "simulator/checkers/checker.h"
#include "simulator/checkers/division.h"
#include "simulator/checkers/launch_findings.h"
#include "simulator/checkers/races.h"
#include "simulator/checkers/unwritten.h"
#include "simulator/counters/tally.h"
#include "simulator/device.h"
#include "simulator/exec/addressing.h"
#include "simulator/exec/block.h"
#include "simulator/exec/turns.h"

namespace warplab::sim {

// Thrown to end a kernel early, once the finding that says why has been added.
struct KernelStopped {
  LaunchEnd end;
};

class Launch {
 public:
  struct Setting {
    const Kernel& kernel;
    const Executable& executable;
    const LaunchConfig& config;
    const DeviceOptions& options;
    Memory& memory;
    UnwrittenSources& unwritten_sources;
    Epoch epoch;  // later than any in the arrays' shadows
    std::span<const std::byte> arguments;
    std::span<Checker* const> observers;
    RaceReplay* replay = nullptr;  // if this is one
  };

  explicit Launch(const Setting& setting);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  LaunchEnd run();
  LaunchResult finish(LaunchEnd end, Report& report);

  std::uint32_t pc_of(const Instruction& instruction) const {
    return &instruction - executable.code.data();
  }
  SourceLocation location_of(const Instruction& instruction);
  SourceLocation location_of(std::uint32_t pc) { return location_of(executable.code[pc]); }
  SourceLocation location_of_line(std::uint32_t line);
  ThreadPosition thread_at(std::uint64_t block, std::uint32_t thread) const {
    return {config.grid.position_of(block), config.block.position_of(thread)};
  }
  ThreadPosition thread_at(const Warp& warp, int lane) const {
    return thread_at(warp.block->index, warp.thread(lane));
  }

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
  const std::span<const std::byte> arguments;
  const std::span<Checker* const> observers;
  RaceReplay* const replay;

  std::vector<Slot> constants;
  Address grid_workspace = 0;
  AddressBook addresses;
  Turns turns;

  std::uint64_t steps = 0;
  std::uint64_t span = 0;      // the most steps of any one warp
  std::uint64_t pause_at = 0;  // a warp returns to the scheduler once `steps` has passed this
  std::uint64_t changes = 0;   // to shared or global memory
  std::uint64_t clock = 0;     // cycles beyond one for each step
  bool asked_for_active_lanes = false;  // in a part of a warp
  std::string output;
  std::string error_output;

  Tally tally;
  LaunchFindings findings;
  Ordering ordering;
  RaceChecker races;
  UnwrittenChecker unwritten;
  DivisionChecker divisions;

 private:
  void bind_arguments();
  LaunchEnd run_to_end();
  bool depends_on_schedule();

  std::optional<SourceLocation> site_;
};

// One warp instruction being carried out, by the lanes whose guard holds.
struct Step {
  Launch& launch;
  Warp& warp;
  Frame& frame;
  const Instruction& instruction;
  LaneMask lanes;

  std::uint32_t pc() const { return launch.pc_of(instruction); }
  ThreadPosition thread(int lane) const { return launch.thread_at(warp, lane); }
  SourceLocation where() const { return launch.location_of(instruction); }

  // Says that the program depends on these lanes' values in `source`.
  void rely_on(Register source, Use use) const {
    if (frame.doubts.any() && (frame.doubts.lanes(source) & lanes) != 0) {
      launch.unwritten.on_use(*this, source, use);
    }
  }
};

}  // namespace warplab::sim
