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

#include "simulator/checkers/unwritten_sources.h"
#include "simulator/launch.h"
#include "simulator/memory/memory.h"
#include "simulator/report/report.h"

namespace warplab::sim {

class Checker;
class Launch;
class Program;
class UndoLog;

struct DeviceOptions {
  // Code under these folders is a library's: findings name the user's line that led into it.
  std::vector<std::string> library_dirs = {"/usr/include/", "/usr/local/cuda"};

  // Steps are warp instructions. A launch that would take more than `max_steps` is too large; one
  // that takes `max_block_steps` without getting any nearer to its end is endless.
  std::uint64_t max_steps = 4'000'000'000;
  std::uint64_t max_block_steps = 200'000'000;

  std::uint64_t max_output_bytes = 1 << 20;  // printed by one launch; the rest is dropped
  std::uint64_t heap_bytes = 8 << 20;        // for malloc in kernels
  std::uint64_t stack_bytes = 1024;          // of each thread, for recursion

  // What only the compiler knows, by symbol: the stack that a call of each function takes, and the
  // extents of each shared array as the source declares them.
  std::map<std::string, std::uint32_t> frame_bytes;
  std::map<std::string, std::vector<std::uint32_t>> shared_shapes;

  // Called every few million steps with the kernel's name, blocks finished and blocks in all.
  std::function<void(std::string_view, std::uint64_t, std::uint64_t)> on_progress;
};

using ModuleId = int;

struct Kernel {
  struct Parameter {
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
  };

  ModuleId module = 0;
  std::string symbol;  // as in the PTX
  std::string name;    // demangled, without parameters: "transpose<32>"
  SourceLocation where;
  bool from_library = false;

  std::vector<Parameter> parameters;
  std::uint32_t parameter_bytes = 0;
  std::uint32_t static_shared_bytes = 0;
  std::uint32_t local_bytes = 0;
  std::optional<std::uint32_t> max_threads;  // from __launch_bounds__
};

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

  // Fills in the variables that start as addresses. Call it before the host reads or writes one.
  void link();

  // Moves a variable, with its value, into memory that the host shares, as __managed__ needs.
  // Call it before any launch.
  void rehome_variable(ModuleId module, std::string_view symbol, Allocation& home);

  // Gives every variable its initial value again, as cudaDeviceReset does.
  void reset_variables();

  // Runs a kernel to its end. The caller has checked `config` against the device's limits, and
  // laid out `arguments` by `kernel.parameters`. `observers` watch beside the built-in checkers.
  LaunchResult launch(const Kernel& kernel, const LaunchConfig& config,
                      std::span<const std::byte> arguments,
                      std::span<Checker* const> observers = {});

  // For a byte that a kernel copied from unwritten memory: the finding to report if the byte
  // turns out to matter, as an output does. Nothing for other states, or for a struct's padding.
  std::optional<Finding> explain_unwritten(ByteState state) const;

  Memory& memory() { return memory_; }
  DeviceOptions& options() { return options_; }

 private:
  bool races_are_harmless(Launch& launch, UndoLog& undo);

  DeviceOptions options_;
  Report& report_;
  Memory memory_;
  UnwrittenSources unwritten_sources_;
  std::uint64_t epoch_ = 0;  // at which the last launch ended
  std::unique_ptr<Program> program_;
};

}  // namespace warplab::sim
