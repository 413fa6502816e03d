// What the host needs to know of a kernel in order to launch it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "simulator/report/finding.h"

namespace warplab::sim {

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
  std::optional<Dim3> cluster;               // from __cluster_dims__
  bool needs_cluster = false;                // so does a launch, if the kernel names no shape
};

}  // namespace warplab::sim
