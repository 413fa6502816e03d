// What a device keeps from one launch to the next in order to estimate their times.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "simulator/exec/state/launch.h"
#include "simulator/exec/state/launch_result.h"
#include "simulator/timing/trace/tracer.h"

namespace warplab::sim {

class Profiler {
 public:
  explicit Profiler(const DeviceOptions& options) : options_(options) {}

  // Nothing unless the device samples its launches.
  std::optional<Sampling> sampling_for(const LaunchConfig& config) const;

  // The result of an earlier launch that must take just as long as this one. Null if there is none.
  const LaunchResult* earlier_like(const LaunchSetting& setting) const;

  std::unique_ptr<timing::Tracer> make_tracer(const Launch& launch);

  // Adds the estimate to the result of a launch that has ended.
  void finish(const Launch& launch, timing::Tracer& tracer, LaunchResult& result);

  // For each of the kernel's source lines, in order. `ptx` is the text of its module.
  std::vector<CompiledLine> compiled_lines(const Kernel& kernel, const Executable& executable,
                                           std::string_view ptx);

 private:
  using LaunchKey = std::tuple<const Kernel*, std::array<std::uint32_t, 7>, std::string>;

  static LaunchKey key_of(const Kernel& kernel, const LaunchConfig& config,
                          std::span<const std::byte> arguments);
  timing::CodeMap& map_of(const Kernel& kernel, const Executable& executable);
  std::uint64_t shrunk(std::uint64_t budget) const;
  std::uint64_t replay_budget() const;

  const DeviceOptions& options_;
  std::optional<std::vector<std::string>> listings_;
  std::map<std::pair<ModuleId, std::string>, timing::CodeMap> maps_;
  std::map<LaunchKey, LaunchResult> earlier_;
  std::uint64_t steps_so_far_ = 0;
};

}  // namespace warplab::sim
