#include "simulator/exec/launch.h"

#include <algorithm>

#include "simulator/checkers/stops.h"
#include "simulator/exec/scheduler.h"
#include "simulator/memory/windows.h"

namespace warplab::sim {
namespace {

// Cooperative groups keep the grid's barrier here, at an address that the driver supplies.
constexpr std::uint64_t kGridWorkspaceBytes = 64;

}  // namespace

Launch::Launch(const Setting& setting)
    : kernel(setting.kernel),
      executable(setting.executable),
      config(setting.config),
      options(setting.options),
      memory(setting.memory),
      arguments(setting.arguments),
      observers(setting.observers),
      replay(setting.replay),
      constants(executable.constants),
      addresses(executable),
      turns(config),
      tally(executable),
      findings(kernel.name),
      ordering(setting.epoch),
      races(*this),
      unwritten(*this, setting.unwritten_sources) {
  bind_arguments();
}

void Launch::bind_arguments() {
  std::vector<std::byte> padded(round_up(kernel.parameter_bytes, 16));
  std::copy_n(arguments.begin(), std::min(arguments.size(), padded.size()), padded.begin());
  for (const ArgumentBinding& binding : executable.bindings) {
    broadcast(&constants[binding.constant.index], binding.constant.wide,
              widen(&padded[binding.offset], binding.type));
  }
  if (executable.argument_copy != nullptr) executable.argument_copy->write(0, padded);
}

LaunchEnd Launch::run() {
  Allocation* workspace = nullptr;
  if (config.cooperative) {
    workspace = &memory.allocate(kGridWorkspaceBytes, MemoryKind::Parameter);
    workspace->fill(0, workspace->size, std::byte{0});
    grid_workspace = workspace->base;
  }

  const LaunchEnd end = run_to_end();
  if (workspace != nullptr) memory.release(*workspace);
  return end;
}

LaunchResult Launch::finish(LaunchEnd end, Report& report) {
  LaunchResult result{.end = end, .depends_on_schedule = depends_on_schedule(), .span = span};
  result.lines = tally.by_line(*this);
  for (const LineCounters& line : result.lines) result.counters += line.counters;
  result.footprints = addresses.footprints(*this);
  result.output = std::move(output);
  result.error_output = std::move(error_output);
  for (Checker* observer : observers) observer->on_launch_end(*this, result);
  findings.hand_over(report);
  return result;
}

// A kernel with no race can depend on the schedule only where threads are meant to meet. Even
// there it cannot if they all make one kind of update, such as adding, and ignore what they find.
bool Launch::depends_on_schedule() {
  if (findings.has(Kind::Race) || asked_for_active_lanes) return true;
  const Instruction* first = nullptr;
  bool peeks = false;
  for (const std::uint32_t pc : executable.site_pcs) {
    const Instruction& access = executable.code[pc];
    const MemoryDetails& details = access.memory;
    if (tally.instructions()[pc].warps == 0) continue;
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

LaunchEnd Launch::run_to_end() {
  try {
    run_grid(*this);
    return LaunchEnd::Finished;
  } catch (const KernelStopped& stop) {
    return stop.end;
  } catch (const std::bad_alloc&) {
    report_out_of_memory(*this);
    return LaunchEnd::TooLarge;
  }
}

SourceLocation Launch::location_of(const Instruction& instruction) {
  return location_of_line(instruction.line);
}

SourceLocation Launch::location_of_line(std::uint32_t line) {
  if (executable.lines[line].line != 0) return executable.lines[line];
  if (!site_) site_ = config.site();
  return *site_;
}

Extent Launch::shared_array(std::uint32_t number) const {
  Extent array = executable.shared_arrays[number];
  if (number == 0) array.size = config.dynamic_shared_bytes;
  return array;
}

}  // namespace warplab::sim
