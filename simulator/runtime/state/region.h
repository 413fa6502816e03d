// One side of a copy or fill: rows of bytes, in an array or in the program's own memory.
#pragma once

#include "simulator/runtime/state/state.h"

namespace warplab::sim::runtime {

// Sizes come from the program, so they stop at the largest value instead of wrapping round.
std::uint64_t capped_sum(std::uint64_t a, std::uint64_t b);
std::uint64_t volume_of(const protocol::Extent& extent);

struct Region : protocol::CopySide {
  protocol::Extent extent;
  Allocation* array = nullptr;  // that holds its first byte; null in pageable memory

  // Whether only the program can reach the bytes.
  bool in_program() const { return array == nullptr || is_registered(*array); }
  bool on_device() const { return array != nullptr && array->kind != MemoryKind::Pinned; }

  // From the first byte to just past the last. The extent must not be empty.
  std::uint64_t span() const;

  // Rows are numbered through all slices.
  std::uint64_t row_count() const { return extent.height * extent.depth; }
  Address row_address(std::uint64_t row) const {
    return address + row / extent.height * slice_pitch + row % extent.height * pitch;
  }
  std::uint64_t row_offset(std::uint64_t row) const { return row_address(row) - array->base; }

  ByteSet bytes() const;  // within `array`
};

Region whole(Allocation& array);

}  // namespace warplab::sim::runtime
