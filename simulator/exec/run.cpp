#include "simulator/exec/run.h"

#include "simulator/exec/scheduler.h"

namespace warplab::sim {
namespace {

// Cooperative groups keep the grid's barrier here, at an address that the driver supplies.
constexpr std::uint64_t kGridWorkspaceBytes = 64;

LaunchEnd run_to_end(Launch& launch) {
  try {
    run_grid(launch);
    return LaunchEnd::Finished;
  } catch (const KernelStopped& stop) {
    return stop.end;
  } catch (const std::bad_alloc&) {
    launch.observers.tell(&Observer::on_abort, OutOfMemory{});
    return LaunchEnd::TooLarge;
  }
}

void count_straight_runs(Launch& launch) {
  for (std::size_t first = 0; first < launch.counts.size(); ++first) {
    for (InstructionCount& count :
         std::span(launch.counts).subspan(first, launch.executable.runs[first].length))
      count += launch.run_counts[first];
  }
  for (std::size_t number = 0; number < launch.tile_counts.size(); ++number) {
    const TileRun& run = launch.executable.tile_runs[number];
    for (InstructionCount& count : std::span(launch.counts).subspan(run.pc, run.length))
      count += launch.tile_counts[number];
  }
}

// A kernel with no race can depend on the schedule only where threads are meant to meet. Even
// there it cannot if they all make one kind of update, such as adding, and ignore what they find.
bool depends_on_schedule(const Launch& launch) {
  const Executable& executable = launch.executable;
  if (launch.asked_for_active_lanes) return true;
  const Instruction* first = nullptr;
  bool peeks = false;
  for (const std::uint32_t pc : executable.site_pcs) {
    const Instruction& access = executable.code[pc];
    const MemoryDetails& details = access.memory;
    if (launch.counts[pc].warps == 0) continue;
    peeks |= details.peeks;
    if (!details.synchronises) continue;
    if (first == nullptr) first = &access;
    const bool commutes = access.action == Action::Atomic && !details.overwrites &&
                          details.in_global.sources == 1 &&
                          details.in_global.apply == first->memory.in_global.apply;
    if (!commutes || access.uses_result()) return true;
  }
  return peeks && first != nullptr;
}

}  // namespace

LaunchResult run(Launch& launch) {
  Allocation* workspace = nullptr;
  if (launch.config.cooperative) {
    workspace = &launch.memory.allocate(kGridWorkspaceBytes, MemoryKind::Parameter);
    workspace->fill(0, workspace->size, std::byte{0});
    launch.grid_workspace = workspace->base;
  }
  launch.observers.tell(&Observer::on_launch_start, launch);
  const LaunchEnd end = run_to_end(launch);
  count_straight_runs(launch);
  if (workspace != nullptr) launch.memory.release(*workspace);
  return {.end = end,
          .depends_on_schedule = depends_on_schedule(launch),
          .span = launch.span,
          .was_sampled = launch.was_sampled(),
          .footprints = launch.sites.footprints(),
          .nested = std::move(launch.nested),
          .output = std::move(launch.output),
          .error_output = std::move(launch.error_output)};
}

}  // namespace warplab::sim
