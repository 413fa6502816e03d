// A GPU's kinds of memory, and the ways to access them.
#pragma once

#include <cstdint>
#include <string_view>

namespace warplab::sim {

enum class Space : std::uint8_t { Global, Shared, Local, Constant, Parameter, Generic };

enum class AccessKind : std::uint8_t { Load, Store, Atomic };

// As reports spell it.
constexpr std::string_view name_of(AccessKind kind) {
  if (kind == AccessKind::Load) return "load";
  return kind == AccessKind::Store ? "store" : "atomic";
}

}  // namespace warplab::sim
