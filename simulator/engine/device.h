// The simulated GPU: load PTX, then launch its kernels. It knows nothing of hosts or streams.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/decode/kernel.h"
#include "simulator/engine/sharing_history.h"
#include "simulator/exec/state/launch_config.h"
#include "simulator/exec/state/launch_result.h"
#include "simulator/exec/state/options.h"
#include "simulator/memory/memory.h"
#include "simulator/report/report.h"
#include "simulator/textures/texture.h"

namespace warplab::sim {

class Observer;
class Profiler;
class Program;
class TaintSources;
struct CheckHistory;
struct LaunchSetting;

class Device {
 public:
  Device(DeviceOptions options, Report& report);
  ~Device();

  // Parses a module and allocates its variables. `.extern` names link to the other modules' when a
  // kernel is first launched. PTX that cannot be read gives an `unsupported` finding and no id.
  std::optional<ModuleId> load(std::string_view ptx);

  // Null when the module has none of that name. Pointers last as long as the device.
  const Kernel* find_kernel(ModuleId module, std::string_view symbol);
  Allocation* find_variable(ModuleId module, std::string_view symbol);

  // The one that a `NestedWork` names.
  const Kernel& kernel_at(Address address);

  // Fills in the variables that start as addresses. Call it before the host reads or writes one.
  void link();

  // Moves a variable, with its value, into memory that the host shares, as __managed__ needs.
  // Call it before any launch.
  void rehome_variable(ModuleId module, std::string_view symbol, Allocation& home);

  // Gives every variable its initial value again, as cudaDeviceReset does.
  void reset_variables();

  // Runs a kernel to its end. The caller has checked `config` against the device's limits, and
  // laid out `arguments` by `kernel.parameters`. `observers` watch beside the built-in checkers.
  LaunchResult launch(const Kernel& kernel, LaunchConfig config,
                      std::span<const std::byte> arguments,
                      std::span<Observer* const> observers = {});

  // The PTX and the machine code that each of the kernel's source lines compiles to.
  std::vector<CompiledLine> compiled_lines(const Kernel& kernel);

  // For a byte that a kernel copied from unwritten memory: the finding to report if the byte
  // turns out to matter, as an output does. Nothing for other states, or for a struct's padding.
  std::optional<Finding> explain_unwritten(ByteState state) const;

  Memory& memory() { return memory_; }
  Textures& textures() { return textures_; }
  DeviceOptions& options() { return options_; }

 private:
  void keep_epochs_in_range();
  LaunchResult run_checked(const LaunchSetting& setting, std::span<Observer* const> observers,
                           bool is_traced);

  DeviceOptions options_;
  Report& report_;
  Memory memory_;
  Textures textures_;
  std::unique_ptr<TaintSources> taint_sources_;
  std::unique_ptr<CheckHistory> history_;
  std::unique_ptr<Program> program_;
  std::unique_ptr<Profiler> profiler_;
  std::map<const Kernel*, SharingHistory> sharing_histories_;
};

}  // namespace warplab::sim
