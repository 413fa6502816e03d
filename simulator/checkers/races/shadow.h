// The recent accesses to each cell of one array: its last plain write, and a few that may share it.
#pragma once

#include <array>

#include "simulator/checkers/races/access_record.h"
#include "simulator/memory/zeroed_buffer.h"

namespace warplab::sim {

// Each plane has a record for every cell. Most arrays need only the first.
class Shadow {
 public:
  static constexpr int kPlanes = 3;

  explicit Shadow(std::uint64_t bytes, Density density = Density::Dense)
      : bytes_(bytes), density_(density) {}

  // Makes cells no larger than `size`, and notes that offsets in this range are in use.
  void prepare(std::uint32_t size, std::uint32_t lowest, std::uint32_t highest) {
    if (planes_ == 0 || size < cell_bytes()) refine(size);
    lowest_ = std::min(lowest_, lowest);
    end_ = std::max(end_, std::uint64_t{highest} + size);
  }

  int shift() const { return shift_; }
  std::uint32_t cell_bytes() const { return 1U << shift_; }
  int planes() const { return planes_; }
  AccessRecord* plane(int number) const { return buffers_[number].data<AccessRecord>(); }
  void add_plane() { buffers_[planes_++] = blank_plane(shift_); }

 private:
  ZeroedBuffer blank_plane(int shift) const {
    return ZeroedBuffer(((bytes_ >> shift) + 1) * sizeof(AccessRecord), density_);
  }
  void refine(std::uint32_t size);

  std::uint64_t bytes_;
  Density density_;
  std::array<ZeroedBuffer, kPlanes> buffers_;
  int planes_ = 0;
  int shift_ = 0;
  std::uint32_t lowest_ = UINT32_MAX;
  std::uint64_t end_ = 0;
};

}  // namespace warplab::sim
