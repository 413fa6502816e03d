// The settings of one session.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "simulator/device/schedule.h"
#include "simulator/exec/state/options.h"

namespace warplab::sim::runtime {

// What only ptxas knows.
struct KernelFacts {
  int registers = 32;  // a typical number, where it has not said
  int spill_bytes = 0;
};

struct SessionOptions {
  DeviceOptions device;
  int devices = 1;                             // how many such cards there are, up to kMostDevices
  std::map<std::string, KernelFacts> kernels;  // by symbol
  std::string executable;                      // to turn host addresses into lines
  Schedule schedule = Schedule::InOrder;

  // Without this, times are estimated only once the program has made an event to read them with.
  bool estimates_times = false;
  bool lists_code = false;   // of each kernel that is launched
  bool lists_calls = false;  // with their lines

  // The program is being marked. So a launch with nothing to do goes the same way whether or not
  // the program checks it, and a call that a newer card would accept is no mistake.
  bool is_marked = false;

  std::uint64_t max_memory_bytes = std::uint64_t{2} << 30;
  std::uint64_t max_calls = UINT64_MAX;  // the program is stopped after so many runtime calls
  std::optional<int> compiled_arch;      // if not the device's. CUB tunes its launches to it
};

}  // namespace warplab::sim::runtime
