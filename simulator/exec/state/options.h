// The settings of a simulated device.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/device/device_model.h"

namespace warplab::sim {

// How far a launch has got.
struct LaunchProgress {
  std::string_view kernel;
  int number = 0;  // among the program's launches
  std::uint64_t finished_blocks = 0;
  std::uint64_t blocks = 0;
};

struct DeviceOptions {
  DeviceModel model = default_device();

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

  // Listings of the program's machine code, for the time model.
  std::vector<std::string> machine_code_files;

  // If not 0, a launch of many more steps than this runs only in part: see `Sampling`.
  std::uint64_t sample_steps = 0;

  // The host's cores over which a large launch may be shared out. No result depends on it.
  int cores = 1;

  // Called about every million steps, on the thread that started the launch.
  std::function<void(const LaunchProgress&)> on_progress;
};

}  // namespace warplab::sim
