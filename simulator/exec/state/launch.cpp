#include "simulator/exec/state/launch.h"

#include <algorithm>

#include "simulator/memory/windows.h"

namespace warplab::sim {

Launch::Launch(const LaunchSetting& setting)
    : kernel(setting.kernel),
      executable(setting.executable),
      config(setting.config),
      options(setting.options),
      memory(setting.memory),
      textures(setting.textures),
      taint_sources(setting.taint_sources),
      arguments(setting.arguments),
      constants(executable.constants),
      sites(executable),
      run_order(config),
      counts(executable.code.size()),
      run_counts(executable.code.size()),
      tile_counts(executable.tile_runs.size()),
      turn_plans(executable.counted_loops.size()) {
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

SourceLocation Launch::location_of(const Instruction& instruction) const {
  if (const SourceLocation& own = executable.lines[instruction.line]; own.line != 0) return own;
  if (!site_) site_ = config.site();
  return *site_;
}

void Launch::join(Launch& share) {
  for (std::size_t pc = 0; pc < counts.size(); ++pc) {
    counts[pc] += share.counts[pc];
    run_counts[pc] += share.run_counts[pc];
  }
  for (std::size_t run = 0; run < tile_counts.size(); ++run)
    tile_counts[run] += share.tile_counts[run];
  blocks_started += share.blocks_started;
  steps += share.steps;
  span = std::max(span, share.span);
  asked_for_active_lanes |= share.asked_for_active_lanes;
  sites.join(share.sites);
}

Extent Launch::shared_array(std::uint32_t number) const {
  Extent array = executable.shared_arrays[number];
  if (number == 0) array.size = config.dynamic_shared_bytes;
  return array;
}

}  // namespace warplab::sim
