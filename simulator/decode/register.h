// Registers, and the slots that hold their 32 lanes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "simulator/device/lanes.h"
#include "simulator/ptx/types.h"

namespace warplab::sim {

// A slot holds 32 lanes of 4 bytes. A 64-bit register takes two.
struct alignas(32) Slot {
  PerLane<std::uint32_t> lanes;
};

struct Register {
  // Literals and kernel arguments are constants: registers that all warps share.
  enum class Bank : std::uint8_t { Frame, Constants };

  // A slot. Until `assign_slots` has run, frame registers are simply numbered.
  std::uint32_t index = 0;
  Bank bank = Bank::Constants;
  bool wide = false;
  std::uint16_t name = 0;  // in `Routine::register_names`

  bool in_frame() const { return bank == Bank::Frame; }
};

template <class Lane>
Lane* lanes_as(Slot* slot) {
  return reinterpret_cast<Lane*>(slot);
}

template <class Lane>
const Lane* lanes_as(const Slot* slot) {
  return reinterpret_cast<const Lane*>(slot);
}

inline std::uint64_t lane_value(const Slot* slot, bool wide, int lane) {
  return wide ? lanes_as<std::uint64_t>(slot)[lane] : slot->lanes[lane];
}

inline void set_lane(Slot* slot, bool wide, int lane, std::uint64_t value) {
  if (wide) {
    lanes_as<std::uint64_t>(slot)[lane] = value;
  } else {
    slot->lanes[lane] = static_cast<std::uint32_t>(value);
  }
}

inline void broadcast(Slot* slot, bool wide, std::uint64_t value) {
  if (wide) {
    std::fill_n(lanes_as<std::uint64_t>(slot), kWarpSize, value);
  } else {
    slot->lanes.fill(static_cast<std::uint32_t>(value));
  }
}

constexpr std::uint64_t low_bytes_mask(int bytes) {
  return bytes >= 8 ? UINT64_MAX : (std::uint64_t{1} << (8 * bytes)) - 1;
}

// A value in memory as a register holds it: widened by its type's sign.
inline std::uint64_t widen(const std::byte* bytes, Type type) {
  const int size = size_of(type);
  std::uint64_t value = 0;
  std::memcpy(&value, bytes, size);
  const bool negative = is_signed(type) && (value >> (8 * size - 1)) != 0;
  return negative ? value | ~low_bytes_mask(size) : value;
}

}  // namespace warplab::sim
