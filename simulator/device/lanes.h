// The warp and its shape: the vocabulary that every part of the simulator shares.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace warplab::sim {

constexpr int kWarpSize = 32;

// Bit n stands for lane n.
using LaneMask = std::uint32_t;
constexpr LaneMask kAllLanes = 0xffffffff;

template <class T>
using PerLane = std::array<T, kWarpSize>;

constexpr LaneMask lane_bit(int lane) { return LaneMask{1} << lane; }
constexpr bool has_lane(LaneMask mask, int lane) { return ((mask >> lane) & 1) != 0; }
constexpr int first_lane(LaneMask mask) { return std::countr_zero(mask); }
constexpr int last_lane(LaneMask mask) { return kWarpSize - 1 - std::countl_zero(mask); }

// The lanes of a mask, lowest first: `for (int lane : lanes_of(mask))`.
class LaneRange {
 public:
  constexpr explicit LaneRange(LaneMask mask) : rest_(mask) {}
  constexpr LaneRange begin() const { return *this; }
  constexpr LaneRange end() const { return LaneRange(0); }
  constexpr int operator*() const { return first_lane(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const LaneRange&) const = default;

 private:
  LaneMask rest_;
};

constexpr LaneRange lanes_of(LaneMask mask) { return LaneRange(mask); }

// A grid or block shape, or a position within one.
struct Dim3 {
  std::uint32_t x = 1, y = 1, z = 1;

  constexpr std::uint64_t volume() const { return std::uint64_t{x} * y * z; }

  // The position of the `index`th cell of this shape, x running fastest.
  constexpr Dim3 position_of(std::uint64_t index) const {
    return {static_cast<std::uint32_t>(index % x), static_cast<std::uint32_t>(index / x % y),
            static_cast<std::uint32_t>(index / x / y)};
  }

  constexpr std::uint64_t index_of(Dim3 position) const {
    return (std::uint64_t{position.z} * y + position.y) * x + position.x;
  }

  constexpr std::uint32_t operator[](int axis) const { return std::array{x, y, z}[axis]; }
  constexpr bool operator==(const Dim3&) const = default;
};

struct ThreadPosition {
  Dim3 block;
  Dim3 thread;
};

}  // namespace warplab::sim
