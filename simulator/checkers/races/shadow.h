// The recent accesses to each cell of one array: its last plain write, and a few that may share it.
//
// Each plane has a record for every cell, and most arrays need only the first. Many need none:
// where a warp's lanes take a row of 32 cells in order, the row keeps one record for them all.
#pragma once

#include <array>

#include "simulator/checkers/races/access_record.h"
#include "simulator/memory/zeroed_buffer.h"

namespace warplab::sim {

class Shadow {
 public:
  static constexpr int kPlanes = 3;

  explicit Shadow(std::uint64_t bytes, Density density = Density::Dense)
      : bytes_(bytes), density_(density) {}

  // Makes cells no larger than `size`, and notes that offsets in this range are in use.
  void prepare(std::uint32_t size, std::uint32_t lowest, std::uint32_t highest) {
    if (rows_.data() == nullptr || size < cell_bytes()) refine(size);
    lowest_ = std::min(lowest_, lowest);
    end_ = std::max(end_, std::uint64_t{highest} + size);
  }

  int shift() const { return shift_; }
  std::uint32_t cell_bytes() const { return 1U << shift_; }
  int planes() const { return planes_; }
  AccessRecord* plane(int number) const { return buffers_[number].data<AccessRecord>(); }
  void add_plane() { buffers_[planes_++] = blank(bytes_ >> shift_); }

  // The record of the row's first cell. Or one of class `InPlanes`, as late as any that they hold.
  AccessRecord& row_of(std::uint32_t cell) const {
    return rows_.data<AccessRecord>()[cell / kWarpSize];
  }

  // Call it before a cell's planes are used. Records older than `oldest` count as none.
  void open(std::uint32_t cell, Epoch now, AccessRecord oldest) {
    AccessRecord& row = row_of(cell);
    if (planes_ == 0) add_plane();
    if (row >= oldest && row.kind() != AccessClass::InPlanes) spread(cell);
    row = AccessRecord::of(std::max(now, row.epoch()), 0, AccessClass::InPlanes, 0);
  }

 private:
  ZeroedBuffer blank(std::uint64_t records) const {
    return ZeroedBuffer((records + kWarpSize) * sizeof(AccessRecord), density_);
  }
  void spread(std::uint32_t cell);
  void refine(std::uint32_t size);

  std::uint64_t bytes_;
  Density density_;
  ZeroedBuffer rows_;
  std::array<ZeroedBuffer, kPlanes> buffers_;
  int planes_ = 0;
  int shift_ = 0;
  std::uint32_t lowest_ = UINT32_MAX;
  std::uint64_t end_ = 0;
};

}  // namespace warplab::sim
