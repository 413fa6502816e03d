// What the rest of the client needs to know of the program's kernels.
#pragma once

#include <cstdint>
#include <span>

namespace warplab::sim::runtime::client {

struct Parameter {
  std::uint32_t offset, size;
};

// Empty if the function is no kernel.
std::span<const Parameter> parameters_of(const void* function);

}  // namespace warplab::sim::runtime::client
