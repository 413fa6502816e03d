// Accesses to memory, as observers are told of them.
#pragma once

#include <cstdint>
#include <optional>

#include "simulator/decode/instruction.h"
#include "simulator/device/lanes.h"
#include "simulator/memory/allocation.h"

namespace warplab::sim {

struct Block;
struct Warp;

// An array as one instruction addresses it.
struct Region {
  Address start = 0;
  std::uint32_t size = 0;
  std::uint32_t offset = 0;  // of `start`, in the terms of `WarpAccess::offsets`
  std::uint32_t number = 0;
  Space space = Space::Global;
  Allocation* array = nullptr;
  std::optional<std::uint32_t> rank;  // of the block whose shared memory it is, if another's

  // An array's own size may not fit in `size`.
  std::int64_t whole_size() const {
    return array != nullptr ? static_cast<std::int64_t>(array->size) : size;
  }
};

// The bytes that a copy carries, for each lane of an access.
struct Payload {
  static constexpr std::uint32_t kMostBytes = 16;

  PerLane<std::array<std::byte, kMostBytes>> bytes;
  PerLane<std::array<ByteState, kMostBytes>> states;
  PerLane<Address> origins;  // where they were read; 0 if nowhere
};

// Where a warp's lanes lie, from the first that takes part. An instruction nearly always keeps one
// pattern, so what follows from it is worked out once. Equal patterns are one object.
struct LanePattern {
  // The first four hold only if every lane takes part, and count in elements of the access's size.
  enum class Shape : std::uint8_t { OnePlace, Row, TwoPlaces, TwoRows, Scattered };

  alignas(32) PerLane<std::int32_t> distances{};  // 0 for a lane that takes no part
  LaneMask lanes = 0;
  std::uint32_t size = 0;
  std::int32_t lowest = 0, highest = 0;
  Shape shape = Shape::Scattered;
};

// The lanes of one warp instruction that touch one array. All are in bounds and aligned.
struct WarpAccess {
  const Warp* warp = nullptr;
  const Instruction* instruction = nullptr;
  AccessKind kind = AccessKind::Load;
  Space space = Space::Global;        // never Generic
  const Allocation* array = nullptr;  // null in shared and local memory
  Block* owner = nullptr;             // of shared memory
  const Payload* payload = nullptr;   // of a copy's store
  const LanePattern* pattern =
      nullptr;  // null if it keeps changing; it lasts as long as the launch
  LaneMask lanes = 0;
  std::uint32_t size = 0;  // bytes for each lane

  // Numbers the kernel's shared arrays, its local ones, or the launch's others, as `space` says.
  std::uint32_t array_number = 0;
  std::uint32_t lowest = 0;  // of `offsets`
  std::uint32_t highest = 0;
  bool contiguous = false;     // all 32 lanes take part, each just after the one before
  bool starts_request = true;  // an instruction that touches several arrays comes in parts
  bool may_change = false;     // it is shared or global, and this launch may store to it

  // Bytes from the start of `array`, or of the block's shared memory. A lane that takes no part
  // has the offset of one that does.
  alignas(32) PerLane<std::uint32_t> offsets;
};

// One phase of an mbarrier, or of a cluster's barrier.
struct Meeting {
  static constexpr std::uint32_t kClusterBarrier = UINT32_MAX;

  const Block* home = nullptr;
  std::uint32_t offset = kClusterBarrier;  // in its shared memory
  std::uint32_t phase = 0;
};

// One row of a copy or a fill.
struct Overwrite {
  const Allocation* to = nullptr;  // null for the host's own memory
  std::uint64_t to_offset = 0;
  const Allocation* from = nullptr;  // null for a fill, and for the host's own memory
  std::uint64_t from_offset = 0;
  std::uint64_t size = 0;
};

}  // namespace warplab::sim
