// The local memory of one warp's lanes. It grows with the calls they make.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "simulator/device/lanes.h"
#include "simulator/memory/allocation.h"

namespace warplab::sim {

struct LocalStack {
  std::uint32_t lane_bytes = 0;  // a multiple of 16
  std::vector<std::byte> bytes;
  std::vector<ByteState> states;

  std::uint32_t index(int lane, std::uint32_t offset) const { return lane * lane_bytes + offset; }

  // Makes room for a frame, and marks it unwritten.
  void open_frame(LaneMask lanes, std::uint32_t offset, std::uint32_t size) {
    if (size == 0) return;
    if (offset + size > lane_bytes) grow(std::max(offset + size, 2 * lane_bytes));
    for (const int lane : lanes_of(lanes)) {
      std::fill_n(&states[index(lane, offset)], size, kNeverWritten);
    }
  }

  void copy(int lane, std::uint32_t to, std::uint32_t from, std::uint32_t size) {
    std::copy_n(bytes.data() + index(lane, from), size, bytes.data() + index(lane, to));
    std::copy_n(states.data() + index(lane, from), size, states.data() + index(lane, to));
  }

 private:
  void grow(std::uint32_t new_lane_bytes) {
    const auto spread = [&](auto& packed) {
      std::remove_reference_t<decltype(packed)> wider(std::size_t{new_lane_bytes} * kWarpSize);
      for (std::size_t lane = 0; lane < kWarpSize; ++lane) {
        std::copy_n(packed.data() + lane * lane_bytes, lane_bytes, &wider[lane * new_lane_bytes]);
      }
      packed = std::move(wider);
    };
    spread(bytes);
    spread(states);
    lane_bytes = new_lane_bytes;
  }
};

}  // namespace warplab::sim
