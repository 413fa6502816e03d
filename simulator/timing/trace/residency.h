// How a launch's blocks are shared out among a card's multiprocessors.
#pragma once

#include <algorithm>
#include <cstdint>

#include "simulator/device/device_model.h"
#include "simulator/exec/state/launch_config.h"

namespace warplab::sim::timing {

struct Residency {
  Residency(const DeviceModel& device, const LaunchConfig& config)
      : blocks(std::max<std::uint64_t>(config.grid.volume(), 1)),
        warps_per_block(
            std::max<std::uint64_t>((config.block.volume() + kWarpSize - 1) / kWarpSize, 1)),
        blocks_in_turn((blocks + device.multiprocessors - 1) / device.multiprocessors),
        room(std::max(config.resident_blocks / device.multiprocessors, 1)),
        blocks_at_once(std::min(blocks_in_turn, room)),
        multiprocessors(1.0 * blocks / blocks_in_turn) {}

  std::uint64_t warps_at_once() const { return blocks_at_once * warps_per_block; }

  std::uint64_t blocks;  // in the grid
  std::uint64_t warps_per_block;

  // Of the busiest multiprocessor.
  std::uint64_t blocks_in_turn;
  std::uint64_t room;  // for so many blocks
  std::uint64_t blocks_at_once;

  double multiprocessors;  // so many like it would run the grid
};

}  // namespace warplab::sim::timing
