// How addresses in shared and local memory are formed.
//
// On a GPU a block's arrays lie side by side, so an overrun lands in a neighbour unseen. Here an
// address also carries the number of the array it was derived from. Its low bits are still the
// true offset, so alignment and banks behave as on hardware.
//
//   shared (32 bits):  array + 1 : 8                        | kOffsetBias + offset : 24
//   local  (60 bits):  array : 16     | frame's offset : 20 | kOffsetBias + offset : 24
//
// A generic address adds a window's base to these. Global and constant addresses are generic as
// they stand.
#pragma once

#include <cstdint>

#include "simulator/memory/allocation.h"

namespace warplab::sim {

constexpr int kWindowShift = 60;
constexpr Address kLocalWindow = Address{1} << kWindowShift;
constexpr Address kSharedWindow = Address{2} << kWindowShift;
constexpr Address kFunctionWindow = Address{3} << kWindowShift;

constexpr bool in_window(Address address, Address window) {
  return address >> kWindowShift == window >> kWindowShift;
}

constexpr int kOffsetBits = 24;
constexpr std::uint32_t kOffsetBias = 1 << (kOffsetBits - 1);

constexpr std::uint32_t kMaxSharedArrays = 254;

constexpr std::uint32_t shared_address(std::uint32_t array, std::uint32_t offset) {
  return ((array + 1) << kOffsetBits) + kOffsetBias + offset;
}
constexpr std::uint32_t shared_array_of(Address address) {
  return (static_cast<std::uint32_t>(address) >> kOffsetBits) - 1;
}

// An address in another block of the cluster has that block's rank, plus one, above its offset.
constexpr int kRankShift = 18;
constexpr std::uint32_t kRankField = 31 << kRankShift;
constexpr std::uint32_t kLargestSharedOffset = (1 << kRankShift) - 1;

constexpr int kLocalArrayShift = 44;
constexpr std::uint32_t kMaxLocalArrays = 1 << (kWindowShift - kLocalArrayShift);
constexpr std::uint32_t kMaxStackBytes = 1 << (kLocalArrayShift - kOffsetBits);

constexpr Address frame_address(std::uint32_t frame_offset) {
  return (Address{frame_offset} << kOffsetBits) + kOffsetBias;
}
// What to add to a frame's address to reach one of its arrays.
constexpr Address local_displacement(std::uint32_t array, std::uint32_t offset) {
  return (Address{array} << kLocalArrayShift) + offset;
}
constexpr std::uint32_t local_array_of(Address address) {
  return (address >> kLocalArrayShift) % kMaxLocalArrays;
}
constexpr std::uint32_t frame_offset_of(Address address) {
  return (address >> kOffsetBits) % kMaxStackBytes;
}

constexpr std::uint64_t round_up(std::uint64_t value, std::uint64_t unit) {
  return (value + unit - 1) / unit * unit;
}

}  // namespace warplab::sim
