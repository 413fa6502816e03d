// Small helpers for wording findings.
#pragma once

#include <cstdint>
#include <ostream>
#include <sstream>
#include <string>
#include <string_view>

#include "simulator/device/lanes.h"

namespace warplab::sim {

// "(1,0,0)"
inline std::ostream& operator<<(std::ostream& out, const Dim3& dim) {
  return out << '(' << dim.x << ',' << dim.y << ',' << dim.z << ')';
}

// "thread (1,0,0) of block (2,0,0)"
inline std::ostream& operator<<(std::ostream& out, const ThreadPosition& position) {
  return out << "thread " << position.thread << " of block " << position.block;
}

// Joins anything printable. GCC 12 has no std::format.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  (out << ... << parts);
  return out.str();
}

inline std::string hex(std::uint64_t value) { return text("0x", std::hex, value); }

// "1 byte", "2 bytes"
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return text(count, ' ', noun, count == 1 ? "" : "s");
}

}  // namespace warplab::sim
