// The settings of one session.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "simulator/device/schedule.h"
#include "simulator/exec/state/options.h"

namespace warplab::sim::runtime {

struct SessionOptions {
  DeviceOptions device;
  std::map<std::string, int> registers;  // by kernel symbol, from ptxas
  std::string executable;                // to turn host addresses into lines
  Schedule schedule = Schedule::InOrder;

  // The program is being marked. So a launch with nothing to do goes the same way whether or not
  // the program checks it, and a call that a newer card would accept is no mistake.
  bool is_marked = false;

  std::uint64_t max_memory_bytes = std::uint64_t{2} << 30;
  std::optional<int> compiled_arch;  // if not the device's. CUB tunes its launches to it
};

}  // namespace warplab::sim::runtime
